select max(covered_until) as at from readerdesk.event_coverage where verified
