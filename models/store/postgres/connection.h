#pragma once

#include "models/core/parallel.h"
#include "models/domain/source/database_settings.h"
#include "models/store/postgres/result.h"

#include <memory>

namespace readerdesk::store {

/// One connection, for one thread at a time. Qt SQL's calls block and cannot be interrupted, so each is made on another
/// thread and given up when patience runs out.
class Connection {
public:
    Connection(const DatabaseSettings& settings, const Patience& patience);

    /// One round trip. PostgreSQL runs several statements sent together as one transaction. Gives the rows of each
    /// statement that has rows, or nothing if it was given up.
    std::optional<QList<Rows>> run(const QString& sql, const Patience& patience);

    /// False once the server has closed it, or a statement was given up on it.
    bool isUsable() const;
    /// As the other end gave it. A pooler gives a number of its own.
    int serverProcess() const;

private:
    class Link;
    std::shared_ptr<Link> m_link;
};

} // namespace readerdesk::store
