select max(at) as at from readerdesk.repairs
