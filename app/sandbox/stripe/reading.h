#pragma once

#include "app/sandbox/http/message.h"
#include "app/sandbox/stripe/object_store.h"
#include "app/sandbox/stripe/shapes.h"

namespace readerdesk::sandbox {

/// Answers one GET from one account's objects: a list, a search or a single object. It throws a Refusal.
class Reading {
public:
    Reading(const ObjectStore& store, const HttpRequest& request, Rendering how)
        : m_store(store), m_request(request), m_how(std::move(how)) {}

    /// `name` is an id, "search", or empty for the list.
    QJsonObject answer(const QString& collection, const QString& name) const;

private:
    QJsonObject retrieve(const QString& kind, const QString& id, int statusIfMissing, const QString& parameter) const;
    QJsonObject page(ObjectStore::Selection selection, bool searching) const;
    QJsonObject itemsPage() const;
    qsizetype limit() const;
    QJsonValue expand(const QJsonValue& value, const QStringList& path) const;

    const ObjectStore& m_store;
    const HttpRequest& m_request;
    Rendering m_how;
};

} // namespace readerdesk::sandbox
