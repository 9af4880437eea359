#include "models/workflows/session/setup.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/core/text.h"

namespace readerdesk::cli {
namespace {

QStringList setupSettingLines(const workflows::SetupPlan& plan) {
    const store::PinnedSettings& settings = plan.settings;
    QStringList lines = {
        (settings.livemode ? Tr::tr("Endpoint: %1, in live mode") : Tr::tr("Endpoint: %1, in test mode"))
            .arg(settings.endpointId),
        Tr::tr("Access: %1").arg(accessRuleText(settings.rule))};
    for (const Role role : {Role::Support, Role::Engineer}) {
        const QStringList logins = plan.logins.keys(role);
        lines.append(Tr::tr("Role %1: %2")
                         .arg(settings.roles.of(role), logins.isEmpty() ? Tr::tr("no logins") : logins.join(", ")));
    }
    return lines + noteLines(plan.warnings);
}

QString setupDoneText(const workflows::SetupPlan& plan) {
    QStringList lines = {Tr::tr("Readerdesk's schema is at version %1.").arg(store::knownSchemaVersion())};
    if (!plan.indexSteps.isEmpty()) {
        lines.append(Tr::tr("The lookup indexes are built."));
    }
    lines += setupSettingLines(plan);
    lines.append(Tr::tr("Give each person a login of their own, and GRANT it one of these roles."));
    return lines.join('\n');
}

/// With the words as comments, so that the whole output can go to psql.
QString setupPreviewText(const workflows::SetupPlan& plan) {
    static const QRegularExpression lineBreak("[\r\n]");
    QString words = Tr::tr("This is a preview; nothing was done. To run it, add --yes.") + '\n' +
                    setupSettingLines(plan).join('\n');
    return "-- " + words.replace(lineBreak, "\n-- ") + '\n' + plan.script();
}

Answer runSetup(const Arguments& arguments, workflows::Context& context) {
    workflows::SetupPlan plan =
        workflows::previewSetup(context, {arguments.has("indexes"), arguments.has("replace-settings")});
    const bool applies = arguments.has("yes");
    if (applies) {
        plan.warnings += workflows::applySetup(context, plan, arguments.has("live"));
    }
    const store::PinnedSettings& settings = plan.settings;
    QJsonArray logins;
    for (const auto& [login, role] : plan.logins.asKeyValueRange()) {
        logins.append(QJsonObject{{"login", login}, {"role", codeOf(role)}});
    }
    return {{{"applied", applies},
             {"schema_version", applies ? store::knownSchemaVersion() : plan.installedVersion},
             {"endpoint", settings.endpointId},
             {"livemode", settings.livemode},
             {"access", QJsonObject{{"statuses", QJsonArray::fromStringList(settings.rule.statuses)},
                                    {"until_period_end", settings.rule.untilPeriodEnd},
                                    {"grace_minutes", static_cast<qint64>(settings.rule.grace.count())}}},
             {"roles", QJsonObject{{"support", settings.roles.support}, {"engineer", settings.roles.engineer}}},
             {"logins", logins},
             {"left_out", QJsonArray::fromStringList(applies ? context.installation().leftOut.keys() : QStringList())},
             {"warnings", QJsonArray::fromStringList(plan.warnings)},
             {"sql", plan.script()}},
            applies ? setupDoneText(plan) : setupPreviewText(plan)};
}

} // namespace

Command setupCommand() {
    return {
        .name = "setup",
        .summary = Tr::tr("Install or upgrade Readerdesk's ledger and roles; the preview is the SQL"),
        .options = {{"indexes", Tr::tr("Also build the lookup indexes on the site's tables")},
                    {"replace-settings", Tr::tr("Store the endpoint and the [access] settings that the file names")}},
        .acts = true,
        .run = runSetup};
}

} // namespace readerdesk::cli
