#pragma once

#include "models/core/failure.h"
#include "models/store/postgres/address.h"

// From PostgreSQL's words to a message that names the cause and the mend.
namespace readerdesk::store {

/// libpq gives no code for a failed connection, only its text.
Failure connectionFailure(const QString& libpqText, const Address& address);

Failure statementFailure(const QString& sqlState, const QString& libpqText);

Failure connectionLost();
Failure databaseSilent();
Failure outcomeUnknown();

} // namespace readerdesk::store
