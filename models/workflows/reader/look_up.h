#pragma once

#include "models/domain/reader/verdict.h"
#include "models/domain/timeline/episodes.h"
#include "models/workflows/reader/find_reader.h"
#include "models/workflows/reader/gathering.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

struct ReaderReport {
    Installation installation;
    bool live = false;
    Dashboard dashboard;
    ReaderFacts facts;
    Verdict verdict;
    Timeline timeline;
    QString foundBy; ///< A sentence, when the query led to this reader only by way of Stripe
    QList<Episode> episodes;
};

/// Without the lookup indexes a reader's history takes a scan of the log, which a window need not wait for. A report
/// whose history is pending has an empty timeline, and a verdict that is good only for interimText().
enum class HistoryRead { Now, LaterIfSlow };

/// What the database knows, with an unverified verdict. It asks Stripe only about a query that the site never saw.
///
/// Throws `ambiguous_reader`, `rows_hidden` or `no_such_reader`, with `candidates` and `stripe_customers` where there
/// are any: see candidates.h.
ReaderReport openReader(Context& context, const QString& query, HistoryRead history = HistoryRead::Now);

/// The same report with the history that was pending, and still unverified.
ReaderReport readHistory(Context& context, ReaderReport opened);
/// Joins what verifyReader() and readHistory() have made, side by side, of one report.
ReaderReport completeReport(Context& context, ReaderReport verified, const StoredFacts& whole, Depth depth);

/// The two halves of openReader(), for what also serves someone who is no reader.
Whom searchFor(Context& context, const QString& query);
ReaderReport openReader(Context& context, const FoundReader& found, HistoryRead history = HistoryRead::Now);

/// Adds Stripe's side, in at most 25 requests. Trouble with Stripe gives the cause Unverified, not an exception.
ReaderReport verifyReader(Context& context, ReaderReport report, Depth depth);

/// A row of the site's log with all of its payload. Throws `unknown_event` if it has gone.
WebhookRow readWholeEvent(Context& context, const QString& eventId);

/// Up to eight readers whose email or name holds `fragment`.
QList<Reader> suggestReaders(Context& context, const QString& fragment);

} // namespace readerdesk::workflows
