-- Stopping at the first matches keeps a short fragment from reading every reader.
select m.address, r.*
  from (select *
          from ((select id, email as address from {{readers}} r
                  where strpos(lower(email), lower({{fragment}})) > 0 limit 200)
                union
                (select reader_id, email from {{members}} m
                  where strpos(lower(email), lower({{fragment}})) > 0 limit 200)) matches
         order by strpos(lower(address), lower({{fragment}})), address
         limit {{limit}}) m
  join {{readers}} r using (id)
 order by strpos(lower(address), lower({{fragment}})), address
