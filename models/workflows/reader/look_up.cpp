#include "models/workflows/reader/look_up.h"

#include "models/core/parallel.h"
#include "models/store/source/reader_reads.h"

namespace readerdesk::workflows {
namespace {

constexpr int maxRequestsPerLookUp = 25;
constexpr auto lookUpPatience = 18s;
constexpr int maxSuggestions = 8;

void rationRequests(const Context& context) {
    stripe::Budget& budget = context.stripe().budget();
    budget.limit = maxRequestsPerLookUp;
    budget.deadline = std::chrono::steady_clock::now() + lookUpPatience;
}

ReaderReport judged(ReaderReport report) {
    report.timeline = buildTimeline(report.facts);
    report.verdict = judge(report.facts, report.timeline);
    return report;
}

} // namespace

Whom searchFor(Context& context, const QString& query) {
    rationRequests(context);
    return findWhom(context, query);
}

ReaderReport openReader(Context& context, const QString& query) {
    rationRequests(context);
    return openReader(context, findReader(context, query));
}

ReaderReport openReader(Context& context, const FoundReader& found) {
    return judged({.installation = context.installation(),
                   .live = context.isLive(),
                   .dashboard = context.dashboard(),
                   .facts = {.rules = context.rules(),
                             .stored = store::readStoredFacts(context.store(), context.installation(), found.reader),
                             .mentions = found.mentions},
                   .foundBy = found.foundBy});
}

ReaderReport verifyReader(Context& context, ReaderReport report, Depth depth) {
    rationRequests(context);
    try {
        Task account(context.stop(), [&context, depth](const std::stop_token& /*stop*/) {
            return depth == Depth::Timeline ? context.stripe().account() : QString();
        });
        gatherStripeSide(context, report.facts, {depth});
        account.get();
        report.dashboard = context.dashboard();
    } catch (const Failure& failure) {
        if (!stripe::isStripeTrouble(failure)) {
            throw;
        }
        report.facts.stripe.reset();
        report.facts.unverifiedBecause = failure.message;
    }
    return judged(std::move(report));
}

QList<Reader> suggestReaders(Context& context, const QString& fragment) {
    const QString wanted = fragment.trimmed();
    return wanted.isEmpty() || wanted.size() > maxQueryLength
               ? QList<Reader>()
               : store::readersLike(context.store(), wanted, maxSuggestions);
}

} // namespace readerdesk::workflows
