-- Stopping at the first matches keeps a short fragment from reading every reader.
select * from (select * from {{readers}} r where strpos(lower(email), lower({{fragment}})) > 0 limit 200) matches
 order by strpos(lower(email), lower({{fragment}})), email
 limit {{limit}}
