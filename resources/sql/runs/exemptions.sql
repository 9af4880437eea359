select * from readerdesk.exemptions order by until, subscription_id
