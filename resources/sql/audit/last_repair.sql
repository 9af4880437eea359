select max(at) as at from readerdesk.entitlement_changes
