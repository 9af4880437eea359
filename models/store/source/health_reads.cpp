#include "models/store/source/health_reads.h"

#include "models/domain/pipeline/traced_event.h"

namespace readerdesk::store {
namespace {

Outcome storedOutcome(const Row& row) {
    return fromCode<Outcome>(row.text("outcome")).value_or(Outcome::Failed);
}

void addToCounts(PipelineCounts& counts, const Row& row, const Vocabulary& vocabulary) {
    const Outcome outcome = storedOutcome(row);
    const Receipt receipt{.outcome = outcome,
                          .reason = row.text("reason"),
                          .hadEffect = vocabulary.hasOutbox ? row.flag("has_outbox_row") : outcome == Outcome::Handled};
    const qint64 rows = row.integer("rows");
    const bool noEffect = hadNoEffect(row.text("type"), receipt, vocabulary);
    switch (receipt.outcome) {
    case Outcome::Handled: counts.lastDay.handled += rows; break;
    case Outcome::Ignored: counts.lastDay.ignored += rows; break;
    case Outcome::Failed: counts.lastDay.failed += rows; break;
    case Outcome::Unprocessed: counts.lastDay.unprocessed += rows; break;
    }
    counts.handledWithoutOutbox += noEffect && receipt.outcome == Outcome::Handled ? rows : 0;
    if (row.flag("in_last_hour")) {
        counts.arrivals += rows;
        counts.actedOn += vocabulary.actsOn(row.text("type")) ? rows : 0;
        counts.noEffect += noEffect ? rows : 0;
    }
}

} // namespace

PipelineCounts readPipelineCounts(const Store& store, Instant now) {
    const Vocabulary& vocabulary = store.profile().vocabulary;
    const Parameters parameters = {
        {"hour_ago", Instant(now - 1h)}, {"day_ago", Instant(now - 24h)}, {"acted_on", vocabulary.actedOn.keys()}};
    const QList<Rows> results = store.readTogether({store.statement("health/recent_outcomes", parameters),
                                                    store.statement("health/latest_arrival"),
                                                    store.statement("health/outbox_and_periods", parameters)});
    const Row& totals = results[2].first();
    PipelineCounts counts{.outboxRows = totals.integer("outbox_rows"),
                          .lastOutboxRow = totals.instant("last_outbox_row"),
                          .liveSubscriptions = totals.integer("live"),
                          .nullPeriods = totals.integer("null_periods")};
    for (const Row& row : results[0]) {
        addToCounts(counts, row, vocabulary);
    }
    for (const Row& row : results[1]) {
        counts.lastArrival = row.instant("received_at");
        counts.lastApiVersion = row.text("api_version");
        counts.lastAccount = row.text("account");
    }
    return counts;
}

std::optional<Ping> readLastPing(const Store& store, Instant now) {
    const Rows rows = store.read("health/last_ping", {{"since", Instant(now - Ping::memory)}});
    if (rows.isEmpty()) {
        return std::nullopt;
    }
    const Row& row = rows.first();
    return Ping{row.text("event_id"), *row.instant("received_at"), storedOutcome(row), row.text("reason")};
}

QStringList readParkedPrices(const Store& store) {
    const Vocabulary& vocabulary = store.profile().vocabulary;
    QStringList reasons = vocabulary.ignoreReasons.keys();
    reasons.removeIf(
        [&](const QString& reason) { return vocabulary.ignoreReason(reason).meaning != IgnoreMeaning::UnknownPlan; });
    return mapRows(store.read("health/parked_prices", {{"plan_reasons", reasons}}),
                   [](const Row& row) { return row.text("price_id"); });
}

std::optional<RunCover> readRunCover(const Store& store, const Installation& installation) {
    if (!installation.ledgerReadable) {
        return installation.schema == SchemaState::Absent ? std::optional(RunCover()) : std::nullopt;
    }
    const Rows rows = store.read("health/links_and_runs");
    return RunCover{rows.first().integer("links"), rows.first().instant("last_run"),
                    rows.first().integer("open_repairs"), rows.first().integer("courtesies")};
}

} // namespace readerdesk::store
