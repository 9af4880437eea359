#pragma once

#include "models/domain/reader/query.h"

// queriesIn(), with the refusals that a person reads when their text will not do.
namespace readerdesk {

/// Throws `query_too_long` past maxQueryLength.
void refuseOverlongQuery(const QString& pasted);

/// Throws `query_too_long`, `no_such_reader` if there is nothing to look for, or wrongUsage() if there is too much.
QList<Query> parseQueries(const QString& pasted);

/// The id in `pasted`, which may be a dashboard link. Throws wrongUsage() unless it is of this kind.
QString parseId(const QString& pasted, Query::Kind kind);

} // namespace readerdesk
