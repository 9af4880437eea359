-- Newest first. A null filter lets everything through.
select *
  from readerdesk.activity a
 where ({{actor}}::text is null or actor = {{actor}})
   and ({{kind}}::text is null or kind = {{kind}})
   and ({{result}}::text is null or result = {{result}})
   and ({{since}} is null or at >= {{since}})
   and ({{before_at}} is null or (at, id) < ({{before_at}}, {{before_id}}::uuid))
   and ({{text}}::text is null
        or strpos(lower(concat_ws(' ', subject, reader_id, actor, reason, result_message)), lower({{text}})) > 0
        or reader_id in (select r.id::text
                           from {{readers}} r
                          where strpos(lower(r.email), lower({{text}})) > 0
                         union all
                         select c.reader_id::text from {{customers}} c where c.customer_id = {{text}})
        or id in (select action_id from readerdesk.entitlement_changes where subscription_id = {{text}}))
 order by at desc, id desc
 limit {{limit}}
