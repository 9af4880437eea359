#include "models/workflows/session/describe_source.h"

#include "models/core/text.h"

namespace readerdesk::workflows {

SourceReport describeSource(Context& context) {
    const store::SourceProfile& profile = context.store().profile();
    const Installation& installation = context.installation();
    const Writes writes = context.rules().writes;
    const QStringList statements =
        distinct({writes.update ? "update" : "", writes.insert ? "insert" : "", writes.link ? "link" : ""});
    return {.origin = profile.origin,
            .vocabulary = profile.vocabulary,
            .queries = profile.givenQueries,
            .statements = statements,
            .hasOwnRule = profile.hasOwnRule,
            .namesIndexes = !profile.indexes.isEmpty(),
            .ruleStated = installation.ruleIsStored || !context.configuration().access.isEmpty(),
            .installation = installation};
}

} // namespace readerdesk::workflows
