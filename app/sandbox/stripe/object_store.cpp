#include "app/sandbox/stripe/object_store.h"

namespace readerdesk::sandbox {

const QStringList& ObjectStore::indexedFields() {
    static const QStringList fields{"customer", "email", "subscription", "charge", "payment_intent", "type"};
    return fields;
}

QStringList ObjectStore::indexNames(const QJsonObject& object) {
    const QString kind = object["object"].toString();
    QStringList names{kind};
    for (const QString& field : indexedFields()) {
        if (object[field].isString()) {
            names << kind + ' ' + field + ' ' + object[field].toString();
        }
    }
    return names;
}

void ObjectStore::put(const QJsonObject& object) {
    const QString id = object["id"].toString();
    const auto old = m_entries.find(id);
    const qint64 order = old == m_entries.end() ? ++m_added : old->second.position.second;
    remove(id);
    const Entry& entry = m_entries[id] = {{object["created"].toInteger(), order}, object};
    for (const QString& name : indexNames(object)) {
        m_indexes[name][entry.position] = &entry;
    }
}

void ObjectStore::remove(const QString& id) {
    if (const auto entry = m_entries.find(id); entry != m_entries.end()) {
        for (const QString& name : indexNames(entry->second.object)) {
            m_indexes[name].erase(entry->second.position);
        }
        m_entries.erase(entry);
    }
}

QJsonObject ObjectStore::find(const QString& id) const {
    const auto entry = m_entries.find(id);
    return entry == m_entries.end() ? QJsonObject() : entry->second.object;
}

QList<QJsonObject> ObjectStore::select(const Selection& selection) const {
    const auto index = m_indexes.find(
        selection.field.isEmpty() ? selection.kind : selection.kind + ' ' + selection.field + ' ' + selection.value);
    Position above{selection.from, 0};
    Position below{selection.to, m_added + 1};
    if (!selection.cursor.isEmpty()) {
        const Position cursor = m_entries.at(selection.cursor).position;
        selection.backwards ? above = std::max(above, cursor) : below = std::min(below, cursor);
    }
    if (index == m_indexes.end() || above >= below) {
        return {};
    }
    QList<QJsonObject> found;
    const auto collect = [&](auto next, const auto& end) {
        for (; next != end && found.size() < selection.limit; ++next) {
            if (!selection.accepts || selection.accepts(next->second->object)) {
                found << next->second->object;
            }
        }
    };
    const auto oldest = index->second.upper_bound(above);
    const auto pastNewest = index->second.lower_bound(below);
    if (selection.backwards) {
        collect(oldest, pastNewest);
    } else {
        collect(std::make_reverse_iterator(pastNewest), std::make_reverse_iterator(oldest));
    }
    return found;
}

} // namespace readerdesk::sandbox
