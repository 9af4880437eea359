select covered_from, covered_until from readerdesk.event_coverage
 where covered_until > {{from}} and covered_from < {{until}}
