select subscription_id, max(at) as at
  from readerdesk.repairs
 where reader_id = any({{reader_ids}})
 group by subscription_id
