select to_jsonb(d) as decision from readerdesk.decisions d
