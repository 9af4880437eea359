select hour, (select count(*) from readerdesk.repairs
               where at >= hour and at < hour + interval '1 hour') as repairs
  from generate_series(date_trunc('hour', now()) - ({{hours}} - 1) * interval '1 hour', now(), interval '1 hour') hour
 order by hour
