select covered_from, covered_until, verified from readerdesk.event_coverage
