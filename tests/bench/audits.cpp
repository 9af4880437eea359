#include "app/sandbox/bulk.h"
#include "tests/bench/crowd.h"
#include "tests/bench/filler.h"
#include "tests/bench/measuring.h"

namespace readerdesk::testing {
namespace {

// An audit reads no payload of an event that arrived and had its effect, so all have the same.
constexpr auto insertArrivals = R"(
    with added as (
        insert into processor_webhooks (processor, stripe_event_id, type, payload, processed_at, created_at, updated_at)
        select 'stripe', id, 'invoice.paid', $2, at, at, at
          from unnest($1::text[]) with ordinality listed (id, n),
               lateral (select $3::timestamptz + n * ($4::timestamptz - $3) / cardinality($1) as at) arrival
         where n % 500 <> 0
        returning stripe_event_id, created_at)
    insert into outbox_events (event_type, source, subject, time, data, created_at)
    select 'billing.payment.succeeded', 'billing', stripe_event_id, created_at,
           jsonb_build_object('processor_event_id', stripe_event_id), created_at
      from added)";

// As if an audit had listed them all. Then one in 500 is taken from the site, and all of six hours.
constexpr auto indexAndLose = R"(
    insert into readerdesk.stripe_events (event_id, type, created, customer_id, subscription_id, status, subscribed)
    select stripe_event_id, type, date_trunc('second', created_at) - interval '2s', object ->> 'customer',
           coalesce(object ->> 'subscription', object ->> 'id'), object ->> 'status', true
      from (select *, payload #> '{data,object}' as object from processor_webhooks offset 0) once;
    insert into readerdesk.event_coverage values (date_trunc('second', now()) - interval '29 days', now());
    with lost as (
        delete from processor_webhooks
         where hashtext(stripe_event_id) % 500 = 0 or now() - created_at between '100 hours' and '106 hours'
        returning stripe_event_id)
    delete from outbox_events using lost where subject = stripe_event_id)";

double unindexedAuditTime(int rows) {
    Publisher w;
    compressQuickly(w);
    w.setUp();
    stage("Loading " + countText(rows) + " rows", [&] {
        Filler(w).addRows(rows);
        w.db().run(indexAndLose);
        w.db().run("vacuum analyze");
    });
    w.stripe().inject({.kind = Fault::Latency, .delay = shortLatency});
    QList<double> times(3);
    for (double& time : times) {
        const ProgramRun run = measureCommand(w, {"audit", "--hours", "624", "--json"});
        insist(run.answer["provider_total"].toInt() >= rows * 99 / 100 && !run.answer["incidents"].toArray().isEmpty(),
               "The audit did not see the events, or their outage.");
        time = run.milliseconds;
    }
    return median(times);
}

} // namespace

void benchAudit(int events) {
    Publisher w;
    compressQuickly(w);
    stage("Loading " + countText(events) + " events", [&] {
        const sandbox::Ago oldest = 7 * day - hour;
        const QStringList ids =
            sandbox::addEventsInBulk(w, sandbox::addSubscribersInBulk(w, 200), events, oldest, 10 * minute, false);
        w.db().run(insertArrivals, {ids, w.stripe().payload(ids.first()), w.at(oldest), w.at(10 * minute)});
        w.setUp(true);
    });
    w.stripe().inject({.kind = Fault::Latency, .delay = 300ms});
    w.stripe().setRateLimits(sandbox::RateLimits());

    const double paging = pageAfterPage(w, "/v1/events", events);
    const auto audit = [&] {
        w.stripe().clearRequests();
        const ProgramRun run = measureCommand(w, {"audit", "--hours", "168", "--json"});
        insist(run.answer["provider_total"].toInt() == events, "The audit did not see every event.");
        return run.milliseconds;
    };
    const double time = audit();
    printRow("First 7-day audit, " + countText(events) + " events", timeText(time),
             timeText(paging) + ", page after page", ratioText(paging / time) + " faster", "4×", paging / time >= 4);
    printBusiestSecond(w);
    const qsizetype first = w.stripe().requests().size();
    audit();
    const qsizetype again = w.stripe().requests().size();
    const double share = 100.0 * double(again) / double(first);
    printRow("The next audit", QString("%1 requests").arg(again), QString("%1, the first").arg(first),
             QString::number(share, 'f', 1) + '%', "at most 2%", share <= 2);
}

void benchUnindexedAudit(int rows) {
    const double few = unindexedAuditTime(rows / 10);
    const double many = unindexedAuditTime(rows);
    printRow("Audit without indexes, " + countText(rows) + " rows", timeText(many),
             timeText(few) + ", for " + countText(rows / 10), ratioText(many / few) + " the time", "at most 12×",
             many / few <= 12);
}

} // namespace readerdesk::testing
