#include "models/core/parallel.h"
#include "models/domain/reader/event_search.h"
#include "models/items/timeline_model.h"
#include "models/wording/reader/verdict_text.h"
#include "tests/bench/filler.h"
#include "tests/bench/measuring.h"
#include "tests/bench/slow_link.h"

namespace readerdesk::testing {
namespace {

constexpr int readersEvents = 50;

double runbookScan(Publisher& w, const sandbox::Reader& reader, int runs) {
    const QString sql =
        QString("select * from processor_webhooks where payload -> 'data' -> 'object' ->> 'customer' = '%1' "
                "order by created_at")
            .arg(reader.stripeId);
    return medianMilliseconds(runs, [&] {
        insist(QProcess::execute(sandbox::Cluster::binFolder() + "/psql",
                                 {"-XAo", QProcess::nullDevice(), "-c", sql, w.databaseUrl()}) == 0,
               "psql failed");
    });
}

void searchToFilledModel(workflows::Session& session, const sandbox::Reader& reader) {
    workflows::Context context(session);
    workflows::ReaderReport report = workflows::openReader(context, reader.email);
    insist(report.facts.stored.webhooks.size() == readersEvents, "The reader's events were not all found.");
    items::TimelineModel().setTimeline(std::make_shared<Timeline>(std::move(report.timeline)), report.episodes);
}

void setIndexesInUse(Publisher& w, bool inUse) {
    w.db().run("update pg_index set indisvalid = $1 where indexrelid::regclass::text like 'readerdesk\\_%'", {inUse});
}

void benchOverSlowLink(Publisher& w, const sandbox::Reader& reader, int rows) {
    const SlowLink link(w.cluster().port(), 30ms);
    Configuration configuration = w.configurationFor(w.login(Role::Support));
    configuration.database.url.replace(QString::number(w.cluster().port()), QString::number(link.port()));
    workflows::Session session(configuration);
    workflows::Context(session).installation(); // As the window does when it connects
    const double one = medianMilliseconds(21, [&] { session.database.read({"select 1"}, {}); });
    insist(one >= 29, "The database was not reached over the slow link.");
    constexpr int runs = 41;
    const qint64 before = session.database.roundTrips();
    const double time = medianMilliseconds(runs, [&] { searchToFilledModel(session, reader); });
    const qint64 trips = (session.database.roundTrips() - before + runs - 1) / runs;
    printRow(QString("Search to a filled timeline, %1 rows, 30 ms away").arg(countText(rows)), timeText(time),
             timeText(one) + ", one round trip", ratioText(time / one) + " the time", "at most 4×", time / one <= 4);
    printRow("Its round trips", QString::number(trips), {}, {}, "at most 3", trips <= 3);
}

/// As the window does it: the small tables, and then Stripe beside the scan. Stripe answers at once.
void benchWithoutIndexes(Publisher& w, const sandbox::Reader& reader, int rows) {
    using namespace workflows;
    Session session(w.configurationFor(w.login(Role::Support)));
    insist(!Context(session).installation().indexed, "The indexes are in use.");
    QList<double> scans;
    QList<double> verdicts;
    QList<double> wholes;
    for (int run = 0; run < 5; ++run) {
        scans << runbookScan(w, reader, 1);
        const auto start = std::chrono::steady_clock::now();
        const auto elapsed = [start] {
            return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        };
        Context first(session);
        const ReaderReport opened = openReader(first, reader.email, HistoryRead::LaterIfSlow);
        Task history({}, [&](const std::stop_token& /*stop*/) {
            Context beside(session);
            return readHistory(beside, opened);
        });
        Context asking(session);
        const ReaderReport verified = verifyReader(asking, opened, Depth::Timeline);
        verdicts << elapsed();
        Context last(session);
        const ReaderReport whole = completeReport(last, verified, history.get().facts.stored, Depth::Timeline);
        wholes << elapsed();
        insist(verified.verdict.shouldHaveAccess == true && whole.facts.stored.webhooks.size() == readersEvents,
               "The reader was not read whole.");
    }
    const double scan = median(scans);
    printRow(QString("Without the indexes, %1 rows: the verdict").arg(countText(rows)), timeText(median(verdicts)),
             timeText(scan) + ", scan in psql", ratioText(scan / median(verdicts)) + " sooner", "10×",
             scan / median(verdicts) >= 10);
    printRow("The same, with all the history", timeText(median(wholes)), timeText(scan) + ", scan in psql",
             QString::number(median(wholes) / scan, 'f', 2) + "× the time", "at most 1.2×",
             median(wholes) / scan <= 1.2);
}

/// The processor time of judging a reader's facts, which is all of `why` that could grow faster than they do.
double judgingTime(Publisher& w, int subscriptions, Fate ending) {
    const sandbox::Reader reader = w.reader();
    for (int index = 0; index < subscriptions; ++index) {
        const sandbox::Ago start = 20 * day - index * hour;
        // Spread over all the plans, so that finding one costs both readers the same.
        const QString price = QString("price_%1").arg(index * 300 / subscriptions);
        w.cancel(w.subscribe(reader, start, {.prices = {price}}), start - 30 * minute, ending);
    }
    const ReaderFacts facts = w.lookUp(reader.id).facts;
    insist(facts.stripe && facts.stripe->subscriptions.size() == subscriptions, "Not all subscriptions were read.");
    return medianMilliseconds(9, [&] {
        const Verdict verdict = judge(facts, buildTimeline(facts));
        insist(verdict.comparison.differs() == (ending == Fate::Lost), "The verdict is wrong.");
        unexplainedSince(verdict.comparison.allChanges(), CaseFile(facts));
        verdictText(verdict, facts, {});
    });
}

void benchManySubscriptions() {
    Publisher w;
    for (int index = 0; index < 300; ++index) {
        w.plan(QString("price_%1").arg(index));
    }
    for (const auto& [name, ending] : {std::pair{"agree", Fate::Normal}, {"differ", Fate::Lost}}) {
        const double few = judgingTime(w, 100, ending);
        const double many = judgingTime(w, 300, ending);
        printRow(QString("Judging a reader's 300 subscriptions that %1").arg(name), timeText(many),
                 timeText(few) + ", 100 of them", ratioText(many / few) + " the time", "at most 4.5×",
                 many / few <= 4.5);
    }
}

} // namespace

sandbox::Reader readerOfTwoYears(Publisher& w) {
    sandbox::Reader reader = w.reader();
    const sandbox::Subscription subscription = w.subscribe(reader, 24 * month + day);
    w.invoice(subscription, 24 * month + day);
    for (int renewal = 0; renewal < 24; ++renewal) {
        w.renew(subscription);
    }
    return reader;
}

void benchLookUp(const QList<int>& sizes) {
    Publisher w;
    const sandbox::Reader reader = readerOfTwoYears(w);
    Filler filler(w);
    w.setUp(true);
    const Configuration configuration = w.configurationFor(w.login(Role::Support));
    QMap<int, double> times;
    for (const int size : sizes) {
        filler.addRows(static_cast<int>(size - w.count("processor_webhooks")));
        const double scan = runbookScan(w, reader, 3);
        workflows::Session session(configuration);
        const double ours = times[size] = medianMilliseconds(101, [&] { searchToFilledModel(session, reader); });
        const bool hasTarget = size >= 1'000'000;
        printRow(QString("Search to a filled timeline, %1 rows").arg(countText(size)), timeText(ours),
                 timeText(scan) + ", scan in psql", ratioText(scan / ours) + " faster", hasTarget ? "500×" : "",
                 hasTarget ? std::optional(scan / ours >= 500) : std::nullopt);
        if (const double smaller = times.value(size / 10); smaller > 0) {
            printRow("The same, for ten times the rows", timeText(ours), timeText(smaller),
                     ratioText(ours / smaller) + " the time", "at most 1.5×", ours / smaller <= 1.5);
        }
    }
    benchOverSlowLink(w, reader, sizes.last());
    setIndexesInUse(w, false);
    benchWithoutIndexes(w, reader, sizes.last());
}

void benchVerdict() {
    Publisher w;
    const QList<std::tuple<QString, sandbox::Reader, double>> readers = {
        {"healthy", w.lapsed(Fate::Normal).reader, 3},
        {"lost renewal", w.lapsed(Fate::Lost).reader, 4},
        {"parked renewal", w.lapsed(Fate::Raise).reader, 4}};
    w.setUp(true);
    w.configure = [](Configuration& c) { c.stripe.requestsPerSecond = StripeSettings().requestsPerSecond; };
    workflows::Context& support = w.as(Role::Support);
    w.stripe().inject({.kind = Fault::Latency, .delay = 300ms});
    const double one = medianMilliseconds(5, [&] { support.stripe().endpoint("we_billing"); });
    for (const auto& [name, reader, limit] : readers) {
        const double time = medianMilliseconds(5, [&, email = reader.email] {
            workflows::Context context(support.session());
            insist(workflows::verifyReader(context, workflows::openReader(context, email), workflows::Depth::Timeline)
                       .facts.stripe.has_value(),
                   "Unverified");
        });
        printRow("Verified verdict, " + name, timeText(time), timeText(one) + ", one request",
                 ratioText(time / one) + " the time", QString("at most %1×").arg(limit), time / one <= limit);
    }
    benchManySubscriptions();
}

} // namespace readerdesk::testing
