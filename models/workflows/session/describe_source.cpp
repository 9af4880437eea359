#include "models/workflows/session/describe_source.h"

namespace readerdesk::workflows {

SourceReport describeSource(Context& context) {
    const store::SourceProfile& profile = context.store().profile();
    const Installation& installation = context.installation();
    return {.origin = profile.origin,
            .vocabulary = profile.vocabulary,
            .queries = profile.givenQueries,
            .statements = profile.isRepairable() ? profile.repair.keys() : QStringList(),
            .hasOwnRule = profile.hasOwnRule,
            .namesIndexes = !profile.indexes.isEmpty(),
            .ruleStated = installation.ruleIsStored || !context.configuration().access.isEmpty(),
            .installation = installation};
}

} // namespace readerdesk::workflows
