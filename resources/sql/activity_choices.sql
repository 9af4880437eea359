select coalesce(jsonb_agg(distinct actor), '[]') as actors, coalesce(jsonb_agg(distinct result), '[]') as results
  from readerdesk.activity
