-- Stopping at the first matches keeps a short fragment from reading every reader.
select m.address, r.*
  from (select id, address, strpos(lower(address), lower(({{words}}::text[])[1])) as place
          from (select *
                  from (select id, email as address, title from {{readers}} r
                        union all
                        select reader_id, email, null from {{members}} m) known
                 where not exists (select from unnest({{words}}::text[]) word
                                    where strpos(lower(concat(address, ' ', title)), lower(word)) = 0)
                 limit 200) matches
         order by place, address
         limit {{limit}}) m
  join {{readers}} r using (id)
 order by place, address
