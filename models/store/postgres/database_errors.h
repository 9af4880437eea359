#pragma once

#include "models/core/failure.h"

// From PostgreSQL's words to a message that names the cause and the mend.
namespace readerdesk::store {

/// libpq gives no code for a failed connection, only its text.
Failure connectionFailure(const QString& libpqText);

Failure statementFailure(const QString& sqlState, const QString& message, const QString& detail);

Failure connectionLost();

} // namespace readerdesk::store
