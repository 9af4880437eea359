#pragma once

#include <QHash>
#include <QJsonObject>
#include <functional>
#include <limits>
#include <map>
#include <unordered_map>

namespace readerdesk::sandbox {

/// Stripe's objects by id, and in list order: newest first, and within a second the last added first.
class ObjectStore {
public:
    struct Selection {
        QString kind;         ///< The objects' `object` field.
        QString field, value; ///< Optional: one of `indexedFields()`, and what it must be.
        qint64 from = std::numeric_limits<qint64>::min(), to = std::numeric_limits<qint64>::max(); ///< Of `created`.
        QString cursor;         ///< The id to start after; it must exist.
        bool backwards = false; ///< Walk from the cursor towards the newest.
        std::function<bool(const QJsonObject&)> accepts;
        qsizetype limit = std::numeric_limits<qsizetype>::max();
    };

    static const QStringList& indexedFields();

    /// Adds the object, or replaces the one with its id.
    void put(const QJsonObject& object);
    void remove(const QString& id);
    /// Empty if there is none.
    QJsonObject find(const QString& id) const;
    /// Takes O(log n) and a step for each object that `accepts` is asked about.
    QList<QJsonObject> select(const Selection& selection) const;

private:
    using Position = std::pair<qint64, qint64>; // `created`, then the order of adding
    struct Entry {
        Position position;
        QJsonObject object;
    };

    static QStringList indexNames(const QJsonObject& object);

    std::unordered_map<QString, Entry> m_entries;
    std::unordered_map<QString, std::map<Position, const Entry*>> m_indexes;
    qint64 m_added = 0;
};

} // namespace readerdesk::sandbox
