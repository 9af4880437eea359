-- Readers who have had a link withdrawn, and still have a live row that we made. It may have come through that link.
select distinct c.reader_id
  from readerdesk.entitlement_changes c join {{subscriptions}} s on s.stripe_id = c.subscription_id
 where c.before is null and s.status <> 'canceled' and s.reader_id::text = c.reader_id
   and c.reader_id in (select reader_id from readerdesk.actions a
                        where kind = 'unlink'
                          and not exists (select from readerdesk.links l
                                           where l.reader_id = a.reader_id and l.customer_id = a.subject))
