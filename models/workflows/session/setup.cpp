#include "models/workflows/session/setup.h"

#include "models/core/text.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {
namespace {

store::PinnedSettings settingsFromConfiguration(Context& context) {
    const Configuration& configuration = context.configuration();
    Installation unpinned = context.installation();
    unpinned.pinnedLivemode.reset();
    // Whoever owns the tables often has no Stripe key, and needs none where the rest is certain.
    if (configuration.stripe.key.isEmpty() && !configuration.stripe.webhookEndpoint.isEmpty() &&
        unpinned.storedModes.size() == 1) {
        return {configuration.stripe.webhookEndpoint, unpinned.storedModes.first(), configuration.access};
    }
    const Endpoint endpoint = context.stripe().endpoint(configuration.stripe.webhookEndpoint);
    if (const std::optional<Failure> obstacle = whyWrongMode(unpinned, context.isLive())) {
        throw Failure(*obstacle);
    }
    return {endpoint.id, context.isLive(), configuration.access};
}

store::PinnedSettings settingsToKeep(Context& context, QStringList& warnings) {
    const Installation& installed = context.installation();
    const Configuration& configuration = context.configuration();
    if (!configuration.stripe.key.isEmpty()) {
        requireOurMode(context);
    }
    const QString endpoint = configuration.stripe.webhookEndpoint;
    if (configuration.access != installed.rule || (!endpoint.isEmpty() && endpoint != installed.pinnedEndpoint)) {
        warnings.append(Tr::tr("The stored endpoint or access rule differs from this configuration's, and is kept. "
                               "--replace-settings stores this configuration's."));
    }
    return {installed.pinnedEndpoint, *installed.pinnedLivemode, installed.rule};
}

} // namespace

QString SetupPlan::script() const {
    QString text = "begin;\nset local lock_timeout = '2s';\n\n" + schemaSql + "\ncommit;\n";
    for (const store::IndexStep& step : indexSteps) {
        text += '\n' + step.sql + ";\n";
    }
    return text;
}

SetupPlan previewSetup(Context& context, const SetupOptions& options) {
    const Installation& installed = context.installation();
    if (!installed.repairableSchema || installed.schemaVersion > knownSchemaVersion) {
        throw Failure(*whyCannotAct(installed, Role::None));
    }
    SetupPlan plan{.installedVersion = installed.schemaVersion};
    plan.settings = installed.pinnedLivemode && !options.replaceSettings ? settingsToKeep(context, plan.warnings)
                                                                         : settingsFromConfiguration(context);
    plan.schemaSql = store::schemaSql(context.store(), installed.schemaVersion, plan.settings);
    if (options.indexes) {
        plan.indexSteps = store::indexSteps(context.store());
        plan.warnings.append(
            Tr::tr("Do not deploy billing while the indexes are being built: its migrations would wait "
                   "for the build, and its writes behind them. Its ordinary work goes on."));
    }
    return plan;
}

void applySetup(Context& context, const SetupPlan& plan, bool liveConfirmed) {
    requireLiveConfirmed(plan.settings.livemode, liveConfirmed);
    store::Database& database = context.store().database();
    database.write(plan.schemaSql);
    for (qint64 done = 0; const store::IndexStep& step : plan.indexSteps) {
        context.report({Tr::tr("Building indexes; do not deploy billing meanwhile (%1)").arg(step.name), done++,
                        plan.indexSteps.size()});
        database.runOutsideTransaction(step.sql, context.stop());
    }
}

} // namespace readerdesk::workflows
