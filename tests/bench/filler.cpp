#include "tests/bench/filler.h"

#include "tests/bench/crowd.h"

namespace readerdesk::testing {
namespace {

constexpr int eventsPerReader = 50;

constexpr auto insertReaders = R"(
    with readers as (
        insert into customers (owner_type, owner_id, processor, processor_customer_id, email, created_at, updated_at)
        select 'Account', gen_random_uuid(), 'stripe', 'cus_filler' || n, 'filler' || n || '@example.test', now(), now()
          from generate_series($1::int, $2::int - 1) n
        returning *)
    insert into subscriptions (account_id, customer_id, plan_id, processor_subscription_id, status, current_period_end,
                               created_at, updated_at)
    select owner_id, id, (select id from plans limit 1), replace(processor_customer_id, 'cus_', 'sub_'), 'active',
           now() + (random() * 40 - 10) * interval '1 day', now(), now()
      from readers)";

// $1 and $2 are the range of rows; $3 and $4 the first reader and their number, or none; $5 and $6 the model's ids.
constexpr auto insertCopies = R"(
    with model as materialized (
        select row_number() over () - 1 as position, type, payload::text, payload ->> 'id' as event,
               payload ->> 'created' as created, substring(payload::text from '\min_\w+') as invoice
          from processor_webhooks where stripe_event_id = any($8)
    ), copies as (
        select n, type, now() - random() * interval '25 days' as arrival, payload, event, created, invoice,
               case when $4::int > 0 then 'filler' || $3::int + n % $4::int end as reader
          from generate_series($1::int, $2::int - 1) n join model on position = n % 2
        offset 0
    ), added as (
        insert into processor_webhooks (processor, stripe_event_id, type, payload, processed_at, error, created_at, updated_at)
        select 'stripe', 'evt_filler' || n, type,
               replace(replace(replace(replace(replace(payload,
                   event, 'evt_filler' || n), coalesce(invoice, 'no invoice'), 'in_filler' || n),
                   $5, coalesce('cus_' || reader, $5)), $6, coalesce('sub_' || reader, $6)),
                   '"created": ' || created, '"created": ' || extract(epoch from arrival)::bigint - 2)::jsonb,
               arrival,
               case when $7 then format('failed:Billing::Error%s: record %s was refused', chr(65 + n % 20), n) end,
               arrival, arrival
          from copies
        returning stripe_event_id, created_at, error)
    insert into outbox_events (event_type, source, subject, time, data, created_at)
    select 'billing.payment.succeeded', 'billing', stripe_event_id, created_at,
           jsonb_build_object('processor_event_id', stripe_event_id), created_at
      from added where error is null)";

} // namespace

Filler::Filler(Publisher& w) : m_world(&w), m_model(w.lapsed(Fate::Normal)) {
    m_originals =
        w.db().column("select stripe_event_id from processor_webhooks where type <> 'customer.subscription.created' "
                      "and payload #>> '{data,object,customer}' = $1",
                      {m_model.reader.stripeId});
}

void Filler::addRows(int count, bool parked) {
    const int readers = std::max(1, count / eventsPerReader);
    m_world->db().run(insertReaders, {m_readers, m_readers + readers});
    copyEvents(count, readers, parked);
    m_readers += readers;
}

void Filler::addRowsToModelReader(int count) {
    copyEvents(count, 0, false);
}

void Filler::copyEvents(int count, int readers, bool parked) {
    runInHalves(*m_world, insertCopies, m_rows, m_rows + count,
                {m_readers, readers, m_model.reader.stripeId, m_model.subscription.id, parked, m_originals});
    m_rows += count;
    m_world->db().run("vacuum analyze");
    m_world->db().run("checkpoint");
}

} // namespace readerdesk::testing
