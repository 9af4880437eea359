#include "tests/bench/crowd.h"
#include "tests/bench/measuring.h"

namespace readerdesk::testing {
namespace {

/// The most that can be configured. At the usual 20, a run would only time its own pacing.
constexpr int quickestPace = 100;

void addSubscribers(Publisher& w, int all, int wrong, bool logged) {
    compressQuickly(w);
    stage(QString("Loading %1 subscribers on %2").arg(countText(all), w.site().name), [&] {
        addCrowd(w, {"wrong", wrong, true, logged});
        addCrowd(w, {"crowd", all - wrong, false, logged});
    });
    stage("Building the indexes", [&] {
        w.setUp(true);
        w.db().run("vacuum analyze");
    });
}

ProgramRun repairEveryone(Publisher& w, int wrong, std::optional<int> pace = {}) {
    w.stripe().clearRequests();
    ProgramRun run = measureCommand(
        w, {"reconcile", "--all", "--max-changes", QString::number(wrong), "--yes", "--reason", "bench", "--json"},
        pace);
    const qsizetype repaired = run.answer["changes"].toArray().size();
    insist(repaired == wrong, QString("The run on %1 made %2 repairs.").arg(w.site().name).arg(repaired));
    return run;
}

struct FullRun {
    ProgramRun run;
    qsizetype requests = 0;
};

FullRun repairOneInAHundred(Publisher& w, int subscribers) {
    w.stripe().inject({.kind = Fault::Latency, .delay = shortLatency});
    const ProgramRun run = repairEveryone(w, subscribers / 100, quickestPace);
    return {run, w.stripe().requests().size()};
}

FullRun fullRunAmong(int subscribers) {
    Publisher w;
    addSubscribers(w, subscribers, subscribers / 100, false);
    return repairOneInAHundred(w, subscribers);
}

/// The time to open a reader, and a run.
std::pair<double, ProgramRun> measureSite(const QString& site, int subscribers) {
    Publisher w(site);
    const sandbox::Reader reader = readerOfTwoYears(w);
    addSubscribers(w, subscribers, subscribers / 100, true);
    workflows::Session session(w.configurationFor(w.login(Role::Support)));
    const double opening = medianMilliseconds(21, [&] {
        workflows::Context context(session);
        insist(workflows::openReader(context, reader.email).facts.stored.rows.size() == 1,
               "The reader's row was not found.");
    });
    return {opening, repairOneInAHundred(w, subscribers).run};
}

void printAgainstBilling(const QString& work, double time, double billing, double limit) {
    printRow(work, timeText(time), timeText(billing) + ", on billing", ratioText(time / billing) + " the time",
             QString("at most %1×").arg(limit), time / billing <= limit);
}

} // namespace

void benchSlowPages(int subscriptions) {
    constexpr int wrong = 5;
    Publisher w;
    addSubscribers(w, subscriptions, wrong, false);
    w.stripe().inject({.kind = Fault::Latency, .delay = 1s});
    w.stripe().setRateLimits(sandbox::RateLimits());
    const double paging = pageAfterPage(w, "/v1/subscriptions", subscriptions);
    const ProgramRun run = repairEveryone(w, wrong);
    insist(run.answer["checked"].toInt() == subscriptions, "The run did not check every subscription.");
    printRow("`reconcile --all` at 1 s a request, " + countText(subscriptions) + " subscriptions",
             timeText(run.milliseconds), timeText(paging) + ", page after page",
             ratioText(paging / run.milliseconds) + " faster", "4×", paging / run.milliseconds >= 4);
    printBusiestSecond(w);
    printMemory(run, 200);
}

void benchReconcile(int many) {
    const FullRun small = fullRunAmong(many / 10);
    const FullRun large = fullRunAmong(many);
    const double fewer = double(many) / double(large.requests);
    const double growth = large.run.milliseconds / small.run.milliseconds;
    printRow("`reconcile --all`, " + countText(many) + " subscriptions, 1% wrong",
             countText(large.requests) + " requests", countText(many) + ", one each", ratioText(fewer) + " fewer",
             "40×", fewer >= 40);
    printRow("Its time", timeText(large.run.milliseconds),
             timeText(small.run.milliseconds) + ", for " + countText(many / 10), ratioText(growth) + " the time",
             "at most 12×", growth <= 12);
    printMemory(large.run, 200);
}

void benchSites(QStringList sites, int subscribers) {
    sites.removeAll("billing");
    const auto [billingsOpening, billingsRun] = measureSite("billing", subscribers);
    for (const QString& site : sites) {
        const auto [opening, run] = measureSite(site, subscribers);
        printAgainstBilling(QString("%1: opening a reader among %2").arg(site, countText(subscribers)), opening,
                            billingsOpening, 2);
        printAgainstBilling(QString("%1: `reconcile --all`, 1% wrong").arg(site), run.milliseconds,
                            billingsRun.milliseconds, 1.5);
        printMemory(run, 200);
    }
}

} // namespace readerdesk::testing
