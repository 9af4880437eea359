#include "app/sandbox/bulk.h"
#include "tests/bench/measuring.h"

namespace readerdesk::testing {
namespace {

struct SiteFigures {
    double opening = 0;
    ProgramRun run;
};

/// Everyone has a subscription and, where there is a log, a row in it. For one in a hundred a payment was lost.
SiteFigures measureSite(const QString& site, int subscribers) {
    Publisher w(site);
    const sandbox::Reader reader = readerOfTwoYears(w);
    const QStringList ids = sandbox::addSubscribersInBulk(w, subscribers);
    sandbox::addEventsInBulk(w, ids, subscribers, 60 * day, 31 * day);
    for (int index = 0; index < subscribers; index += 100) {
        w.change({ids[index]}, 2 * hour, {{"status", "unpaid"}});
        w.change({ids[index]}, hour, {{"status", "active"}}, Fate::Lost);
    }
    w.setUp(true);
    w.db().run("vacuum analyze");
    w.db().run("checkpoint");

    workflows::Session session(w.configurationFor(w.login(Role::Support)));
    const double opening = medianMilliseconds(101, [&] {
        workflows::Context context(session);
        insist(workflows::openReader(context, reader.email).facts.stored.rows.size() == 1,
               "The reader's row was not found.");
    });
    const ProgramRun run = measureProgram(
        w, Role::Engineer, "../bin/readerdesk",
        {"reconcile", "--all", "--max-changes", QString::number(subscribers), "--yes", "--reason", "bench", "--json"});
    const qsizetype repaired = run.answer["changes"].toArray().size();
    insist(repaired == (subscribers + 99) / 100, QString("The run on %1 made %2 repairs.").arg(site).arg(repaired));
    return {opening, run};
}

void printAgainstBilling(const QString& work, double time, double billing, double limit) {
    printRow(work, timeText(time), timeText(billing) + ", on billing", ratioText(time / billing) + " the time",
             QString("at most %1×").arg(limit), time / billing <= limit);
}

} // namespace

void benchSites(QStringList sites, int subscribers) {
    sites.removeAll("billing");
    const SiteFigures billing = measureSite("billing", subscribers);
    const QString many = countText(subscribers);
    for (const QString& site : sites) {
        const auto [opening, run] = measureSite(site, subscribers);
        printAgainstBilling(QString("%1: opening a reader among %2").arg(site, many), opening, billing.opening, 2);
        printAgainstBilling(QString("%1: `reconcile --all`, 1% wrong").arg(site), run.milliseconds,
                            billing.run.milliseconds, 1.5);
        printRow("Its memory", QString("%1 MB").arg(run.megabytes),
                 QString("%1 MB, on billing").arg(billing.run.megabytes), {}, "under 200 MB", run.megabytes < 200);
    }
}

} // namespace readerdesk::testing
