#include "app/sandbox/bulk.h"
#include "tests/bench/filler.h"
#include "tests/bench/measuring.h"

#include <QFile>

namespace readerdesk::testing {
namespace {

constexpr auto console = "../bin/readerdesk";

qsizetype busiestSecond(const QList<sandbox::LoggedRequest>& requests) {
    qsizetype most = 0;
    for (auto first = requests.begin(), last = first; last != requests.end(); ++last) {
        while (last->at - first->at >= 1s) {
            ++first;
        }
        most = std::max(most, last - first + 1);
    }
    return most;
}

struct FullRun {
    ProgramRun run;
    qsizetype requests = 0;
};

/// One in a hundred is wrong: nearly all lack a renewal, and twenty in all a cancellation.
FullRun reconcileEveryone(int subscriptions) {
    Publisher w;
    const QStringList ids = sandbox::addSubscribersInBulk(w, subscriptions);
    QStringList lapsed;
    for (int index = 0; index < subscriptions; index += 100) {
        if (index < 2000) {
            w.cancel({ids[index]}, hour, Fate::Lost);
        } else {
            lapsed.append(ids[index]);
        }
    }
    w.db().run(
        "update subscriptions set current_period_end = current_period_start where processor_subscription_id = any($1)",
        {lapsed});
    w.setUp(true);
    const ProgramRun run =
        measureProgram(w, Role::Engineer, console,
                       {"reconcile", "--all", "--max-changes", "5000", "--yes", "--reason", "bench", "--json"});
    insist(run.answer["changes"].toArray().size() == subscriptions / 100, "The run did not repair all that was wrong.");
    return {run, w.stripe().requests().size()};
}

} // namespace

void benchAudit() {
    constexpr int events = 50'000;
    Publisher w;
    const QStringList subscriptions = sandbox::addSubscribersInBulk(w, 1000);
    sandbox::addEventsInBulk(w, subscriptions, events, 7 * day - hour, minute);
    w.db().run(
        "insert into outbox_events (event_type, source, subject, time, data, created_at) select "
        "'billing.payment.succeeded', 'billing', id, "
        "created_at, jsonb_build_object('processor_event_id', stripe_event_id), created_at from processor_webhooks;"
        "delete from processor_webhooks where hashtext(stripe_event_id) % 500 = 0; analyze");
    w.setUp(true);
    w.stripe().inject({.kind = Fault::Latency, .delay = 300ms});
    w.stripe().setRateLimits(sandbox::RateLimits());

    const stripe::Api& api = w.as(Role::None).stripe();
    const double paging =
        millisecondsOf([&] { api.forEachPage("/v1/events", {}, [](const stripe::Page&) { return true; }); });
    const auto audit = [&] {
        w.stripe().clearRequests();
        const ProgramRun run = measureProgram(w, Role::Engineer, console, {"audit", "--hours", "168", "--json"});
        insist(run.answer["provider_total"].toInt() == events, "The audit did not see every event.");
        return std::pair(run.milliseconds, w.stripe().requests());
    };
    const auto [time, requests] = audit();
    printRow("First 7-day audit, 50,000 events", timeText(time), timeText(paging) + ", page after page",
             ratioText(paging / time) + " faster", "4×", paging / time >= 4);
    const qsizetype limited = std::ranges::count(requests, 429, &sandbox::LoggedRequest::status);
    printRow("Its busiest second", QString("%1 requests, %2 refused").arg(busiestSecond(requests)).arg(limited), {}, {},
             "at most 20, none refused", busiestSecond(requests) <= 20 && limited == 0);
    const qsizetype again = audit().second.size();
    const double share = 100.0 * double(again) / double(requests.size());
    printRow("The next audit", QString("%1 requests").arg(again), QString("%1, the first").arg(requests.size()),
             QString::number(share, 'f', 1) + '%', "at most 2%", share <= 2);
}

void benchReconcile(int many) {
    const FullRun small = reconcileEveryone(many / 10);
    const FullRun large = reconcileEveryone(many);
    const double fewer = double(many) / double(large.requests);
    const double growth = large.run.milliseconds / small.run.milliseconds;
    printRow("`reconcile --all`, " + countText(many) + " subscriptions, 1% wrong",
             countText(large.requests) + " requests", countText(many) + ", one each", ratioText(fewer) + " fewer",
             "40×", fewer >= 40);
    printRow("Its time", timeText(large.run.milliseconds),
             timeText(small.run.milliseconds) + ", for " + countText(many / 10), ratioText(growth) + " the time",
             "at most 12×", growth <= 12);
    printRow("Its memory", QString("%1 MB").arg(large.run.megabytes), {}, {}, "under 200 MB",
             large.run.megabytes < 200);
}

void benchParked(int rows) {
    Publisher w;
    Filler filler(w);
    filler.addRows(rows, true);
    w.setUp(true);
    QFile exported(w.folder() + "/parked.csv");
    const ProgramRun run =
        measureProgram(w, Role::Engineer, console, {"parked", "--json", "--export", exported.fileName()});
    qint64 ids = 0;
    for (const QJsonValue group : run.answer["groups"].toArray()) {
        ids += group["event_ids"].toArray().size();
    }
    insist(run.answer["total"].toInt() == rows && ids == rows, "`parked` did not count and list every row.");
    insist(exported.open(QIODevice::ReadOnly), "`parked` wrote no export.");
    qint64 lines = 0;
    while (!exported.readLine().isEmpty()) {
        ++lines;
    }
    insist(lines == rows + 1, "The export is not whole.");
    printRow(QString("`parked --json --export`, %1 rows").arg(countText(rows)), QString("%1 MB").arg(run.megabytes), {},
             "in " + timeText(run.milliseconds), "under 300 MB", run.megabytes < 300);
}

} // namespace readerdesk::testing
