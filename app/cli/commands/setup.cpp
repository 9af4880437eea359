#include "models/workflows/session/setup.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/core/text.h"

namespace readerdesk::cli {
namespace {

Answer runSetup(const Arguments& arguments, workflows::Context& context) {
    const workflows::SetupPlan plan =
        workflows::previewSetup(context, {arguments.has("indexes"), arguments.has("replace-settings")});
    const bool applies = arguments.has("yes");
    QStringList lines;
    if (applies) {
        workflows::applySetup(context, plan, arguments.has("live"));
        lines = {
            Tr::tr("Readerdesk's schema is at version %1, for the %2 endpoint %3.")
                .arg(QString::number(knownSchemaVersion), plan.settings.livemode ? Tr::tr("live") : Tr::tr("test"),
                     plan.settings.endpointId),
            plan.indexSteps.isEmpty() ? QString() : Tr::tr("The lookup indexes are built."),
            Tr::tr("Give each person a login of their own, and GRANT it readerdesk_support or readerdesk_engineer.")};
        lines.removeAll(QString());
        lines += noteLines(plan.warnings);
    } else {
        // As comments, so that the whole output can go to psql.
        for (const QString& line :
             QStringList{Tr::tr("This is a preview; nothing was done. To run it, add --yes.")} + plan.warnings) {
            lines.append("-- " + line);
        }
        lines.append(plan.script());
    }
    return {{{"applied", applies},
             {"schema_version", applies ? knownSchemaVersion : plan.installedVersion},
             {"endpoint", plan.settings.endpointId},
             {"livemode", plan.settings.livemode},
             {"warnings", QJsonArray::fromStringList(plan.warnings)},
             {"sql", plan.script()}},
            lines.join('\n')};
}

} // namespace

Command setupCommand() {
    return {.name = "setup",
            .summary = Tr::tr("Install or upgrade Readerdesk's ledger and roles; the preview is the SQL"),
            .options = {{"indexes", Tr::tr("Also build the lookup indexes on billing's tables")},
                        {"replace-settings", Tr::tr("Store this configuration's endpoint and access rule anew")}},
            .acts = true,
            .run = runSetup};
}

} // namespace readerdesk::cli
