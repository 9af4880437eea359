#include "models/domain/reader/event_search.h"
#include "models/items/timeline_model.h"
#include "models/wording/reader/verdict_text.h"
#include "tests/bench/filler.h"
#include "tests/bench/measuring.h"

namespace readerdesk::testing {
namespace {

constexpr int readersEvents = 50;

double runbookScan(Publisher& w, const sandbox::Reader& reader) {
    const QString sql =
        QString("select * from processor_webhooks where payload -> 'data' -> 'object' ->> 'customer' = '%1' "
                "order by created_at")
            .arg(reader.stripeId);
    return medianMilliseconds(3, [&] {
        insist(QProcess::execute(sandbox::Cluster::binFolder() + "/psql",
                                 {"-XAo", QProcess::nullDevice(), "-c", sql, w.databaseUrl()}) == 0,
               "psql failed");
    });
}

void searchToFilledModel(workflows::Session& session, const sandbox::Reader& reader) {
    workflows::Context context(session);
    workflows::ReaderReport report = workflows::openReader(context, reader.email);
    insist(report.facts.stored.webhooks.size() == readersEvents, "The reader's events were not all found.");
    items::TimelineModel().setTimeline(std::make_shared<Timeline>(std::move(report.timeline)));
}

void setIndexesInUse(Publisher& w, bool inUse) {
    w.db().run("update pg_index set indisvalid = $1 where indexrelid::regclass::text like 'readerdesk\\_%'", {inUse});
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
    qint64 roundTrips = 0;
    for (const int size : sizes) {
        filler.addRows(static_cast<int>(size - w.count("processor_webhooks")));
        const double scan = runbookScan(w, reader);
        const auto search = [&](int runs) {
            workflows::Session session(configuration);
            const double time = medianMilliseconds(runs, [&] { searchToFilledModel(session, reader); });
            roundTrips = std::max(roundTrips, session.database.roundTrips() / runs);
            return time;
        };
        const double ours = times[size] = search(101);
        const bool hasTarget = size >= 1'000'000;
        printRow(QString("Search to a filled timeline, %1 rows").arg(countText(size)), timeText(ours),
                 timeText(scan) + ", scan in psql", ratioText(scan / ours) + " faster", hasTarget ? "500×" : "",
                 hasTarget ? std::optional(scan / ours >= 500) : std::nullopt);
        if (const double smaller = times.value(size / 10); smaller > 0) {
            printRow("The same, for ten times the rows", timeText(ours), timeText(smaller),
                     ratioText(ours / smaller) + " the time", "at most 1.5×", ours / smaller <= 1.5);
        }
        if (size == sizes.last()) {
            setIndexesInUse(w, false);
            const double unindexed = search(3);
            printRow("The same, without the indexes", timeText(unindexed), timeText(scan) + ", scan in psql",
                     ratioText(unindexed / scan) + " the time");
        }
    }
    printRow("Database round trips for a search", QString::number(roundTrips), {}, {}, "at most 8", roundTrips <= 8);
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
