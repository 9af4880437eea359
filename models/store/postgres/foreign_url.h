#pragma once

#include <QStringList>

namespace readerdesk::store {

/// An address as libpq takes it.
struct PlainUrl {
    QString url;
    QStringList searchPath; ///< The schemas that it named in another library's way
    QStringList unknown;    ///< Parameters that are neither libpq's nor known to be harmless. They stay in `url`
};

/// Reads a URL as Rails, Prisma, Supabase, SQLAlchemy and JDBC write it. Anything else is left as it is.
PlainUrl plainUrl(const QString& given);

} // namespace readerdesk::store
