#include "models/workflows/session/setup.h"

#include "models/core/parallel.h"
#include "models/core/text.h"
#include "models/workflows/session/guards.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

constexpr int maxIndexAttempts = 10;
constexpr auto firstIndexPause = 1s;

/// The endpoint and mode of the configuration.
store::PinnedSettings endpointToPin(Context& context) {
    const StripeSettings& configured = context.configuration().stripe;
    Installation unpinned = context.installation();
    unpinned.pinnedLivemode.reset();
    // Whoever owns the tables often has no Stripe key, and needs none where the rest is certain.
    if (configured.key.isEmpty() && !configured.webhookEndpoint.isEmpty() && unpinned.storedModes.size() == 1) {
        return {configured.webhookEndpoint, unpinned.storedModes.first()};
    }
    const Endpoint endpoint = context.stripe().endpoint(configured.webhookEndpoint);
    if (const std::optional<Failure> obstacle = whyWrongMode(unpinned, context.isLive())) {
        throw Failure(*obstacle);
    }
    return {endpoint.id, context.isLive()};
}

void planEndpoint(Context& context, bool replacing, SetupPlan& plan) {
    const Installation& installed = context.installation();
    const StripeSettings& configured = context.configuration().stripe;
    const bool namesAnother =
        !configured.webhookEndpoint.isEmpty() && configured.webhookEndpoint != installed.pinnedEndpoint;
    if (!installed.pinnedLivemode || (replacing && namesAnother)) {
        plan.settings = endpointToPin(context);
        return;
    }
    if (!configured.key.isEmpty()) {
        requireOurMode(context);
    }
    plan.settings = {installed.pinnedEndpoint, *installed.pinnedLivemode};
    if (namesAnother) {
        plan.warnings.append(Tr::tr("The pinned endpoint is kept. --replace-settings pins this configuration's, %1.")
                                 .arg(configured.webhookEndpoint));
    }
}

void planRule(Context& context, bool replacing, SetupPlan& plan) {
    const Installation& installed = context.installation();
    const StatedRule& stated = context.configuration().access;
    const AccessRule rest = installed.storedRule.value_or(plan.profile.access);
    const bool keptOut = installed.ruleDiffers && !replacing;
    plan.settings.rule = keptOut ? rest : stated.over(rest);
    plan.settings.ruleStated = !keptOut && !stated.isEmpty();
    if (keptOut) {
        plan.warnings.append(
            Tr::tr("The stored access rule is kept. --replace-settings stores this configuration's: %1.")
                .arg(accessRuleText(stated.over(rest))));
    }
}

void planRoles(Context& context, SetupPlan& plan) {
    const Installation& installed = context.installation();
    const RoleNames roles = store::readFreeRoleNames(context.store(), installed.roles);
    plan.settings.roles = roles;
    if (installed.schema != SchemaState::Absent) {
        plan.logins = store::readLogins(context.store(), installed.roles);
    }
    plan.logins.insert(store::readLogins(context.store(), roles));
    if (const QStringList others = store::readDefaultReaders(context.store()); !others.isEmpty()) {
        plan.warnings.append(
            Tr::tr("This login's default privileges would let %1 read the ledger, so setup takes that "
                   "back from what it makes. For a login that takes backups, grant SELECT on all tables "
                   "and sequences in the schema readerdesk afterwards.")
                .arg(others.join(", ")));
    }
    if (roles != installed.roles && !plan.logins.isEmpty()) {
        plan.warnings.append(
            Tr::tr("Another database of this server uses %1, so this one gets roles of its own, with the "
                   "same members. Revoke %2 and %3 from any login that belongs to the other alone.")
                .arg(installed.roles.support, roles.support, roles.engineer));
    }
}

/// A step that gives way leaves an invalid index, so what remains to do is read anew each time.
void buildIndexes(Context& context, const store::Store& store) {
    for (int attempt = 1; attempt <= maxIndexAttempts; ++attempt) {
        const QList<store::IndexStep> steps = store::readIndexSteps(store);
        qint64 done = 0;
        if (std::ranges::all_of(steps, [&](const store::IndexStep& step) {
                context.report({Tr::tr("Building indexes (%1)").arg(step.name), done++, steps.size()});
                return store::runGivingWay(store, step);
            })) {
            return;
        }
        spdlog::info("setup: an index gave way to the site, attempt {}", attempt);
        context.report({Tr::tr("The site needs the table, so the index waits its turn")});
        sleepFor(attempt * firstIndexPause, context.stop());
    }
    throw Failure(
        FailureCode::DatabaseLocked,
        Tr::tr("The schema is set up, but the indexes gave way %1 times to the site's own work on its tables. "
               "Run this again when that is over.")
            .arg(maxIndexAttempts));
}

} // namespace

QString SetupPlan::script() const {
    QString text = "begin;\nset local lock_timeout = '2s';\n\n" + schemaSql + "\ncommit;\n";
    if (!indexSteps.isEmpty()) {
        text += "\n-- " + Tr::tr("These run only under --yes --indexes, which makes them give way to a deploy.") + '\n';
    }
    for (const store::IndexStep& step : indexSteps) {
        text += QString('\n' + step.sql).replace('\n', "\n-- ") + ";\n";
    }
    return text;
}

SetupPlan previewSetup(Context& context, const SetupOptions& options) {
    const Installation& installed = context.installation();
    if (installed.schema == SchemaState::Newer) {
        throw Failure(*whyCannotAct(installed, Role::None));
    }
    SetupPlan plan{.installedVersion = installed.schemaVersion, .profile = context.store().profile()};
    planEndpoint(context, options.replaceSettings, plan);
    planRule(context, options.replaceSettings, plan);
    planRoles(context, plan);
    const store::Store store(context.store().database(), plan.profile, context.stop());
    plan.schemaSql = store::schemaSql(store, installed, plan.settings);
    if (options.indexes) {
        plan.indexSteps = store::readIndexSteps(store);
    }
    return plan;
}

QStringList applySetup(Context& context, const SetupPlan& plan, bool liveConfirmed) {
    requireLiveConfirmed(plan.settings.livemode, liveConfirmed);
    const store::Store store(context.store().database(), plan.profile, context.stop());
    store.database().write(plan.schemaSql, store.stop());
    context.forgetInstallation();
    spdlog::info("setup: schema version {} installed over {}", store::knownSchemaVersion(), plan.installedVersion);
    if (!plan.indexSteps.isEmpty()) {
        buildIndexes(context, store);
        spdlog::info("setup: indexes built");
    }
    return leftOutTexts(context.installation());
}

} // namespace readerdesk::workflows
