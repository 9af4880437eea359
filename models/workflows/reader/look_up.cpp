#include "models/workflows/reader/look_up.h"

#include "models/core/parallel.h"
#include "models/core/text.h"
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
    const ReaderFacts& facts = report.facts;
    report.timeline = facts.stored.historyPending ? Timeline{.rules = facts.rules} : buildTimeline(facts);
    report.episodes = episodesOf(report.timeline);
    report.verdict = judge(facts, report.timeline);
    return report;
}

template <typename Gather>
ReaderReport judgedWithStripe(Context& context, ReaderReport report, const Gather& gather) {
    rationRequests(context);
    try {
        gather(report.facts);
    } catch (const Failure& failure) {
        if (!stripe::isStripeTrouble(failure)) {
            throw;
        }
        report.facts.stripe.reset();
        report.facts.unverifiedBecause = failure.message;
    }
    return judged(std::move(report));
}

} // namespace

Whom searchFor(Context& context, const QString& query) {
    rationRequests(context);
    return findWhom(context, query);
}

ReaderReport openReader(Context& context, const QString& query, HistoryRead history) {
    rationRequests(context);
    return openReader(context, findReader(context, query), history);
}

ReaderReport openReader(Context& context, const FoundReader& found, HistoryRead history) {
    const Installation& installation = context.installation();
    const bool later = history == HistoryRead::LaterIfSlow && !installation.indexed &&
                       context.vocabulary().traits.log != EventLog::None;
    return judged({.installation = installation,
                   .live = context.isLive(),
                   .dashboard = context.dashboard(),
                   .facts = {.rules = context.rules(),
                             .stored = later ? store::readSmallTables(context.store(), installation, found.reader)
                                             : store::readStoredFacts(context.store(), installation, found.reader),
                             .mentions = found.mentions},
                   .foundBy = found.foundBy});
}

ReaderReport readHistory(Context& context, ReaderReport opened) {
    opened.facts.stored = store::readStoredFacts(context.store(), opened.installation, opened.facts.stored.reader);
    return judged(std::move(opened));
}

ReaderReport completeReport(Context& context, ReaderReport verified, const StoredFacts& whole, Depth depth) {
    if (!verified.facts.stripe) {
        verified.facts.stored = whole;
        return judged(std::move(verified));
    }
    return judgedWithStripe(context, std::move(verified),
                            [&](ReaderFacts& facts) { gatherWithHistory(context, facts, whole, {depth}); });
}

ReaderReport verifyReader(Context& context, ReaderReport report, Depth depth) {
    report = judgedWithStripe(context, std::move(report), [&](ReaderFacts& facts) {
        Task account(context.stop(), [&context, depth](const std::stop_token& /*stop*/) {
            return depth == Depth::Timeline ? context.stripe().account() : QString();
        });
        gatherStripeSide(context, facts, {depth});
        account.get();
    });
    report.dashboard = context.dashboard();
    return report;
}

WebhookRow readWholeEvent(Context& context, const QString& eventId) {
    if (const std::optional<WebhookRow> row = store::readWebhook(context.store(), eventId)) {
        return *row;
    }
    throw Failure(FailureCode::UnknownEvent, Tr::tr("The site no longer has the event %1.").arg(eventId));
}

QList<Reader> suggestReaders(Context& context, const QString& fragment) {
    const QString wanted = fragment.trimmed();
    return wanted.isEmpty() || wanted.size() > maxQueryLength
               ? QList<Reader>()
               : store::readersLike(context.store(), wanted, maxSuggestions);
}

} // namespace readerdesk::workflows
