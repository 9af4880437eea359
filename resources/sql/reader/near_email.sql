-- Two slips leave most of an address's pieces whole. isNearMiss() has the last word.
select *
  from (select r.*, (select count(*) from unnest({{pieces}}::text[]) piece where strpos(lower(email), piece) > 0) as whole,
               replace(split_part(split_part(lower(email), '@', 1), '+', 1), '.', '') = {{mailbox}} as same_mailbox
          from {{readers}} r) rated
 where same_mailbox or whole >= {{least}} and abs(length(email) - {{length}}) <= 2
 order by same_mailbox and whole >= {{least}} desc, whole desc, email
 limit 500
