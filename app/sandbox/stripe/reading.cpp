#include "app/sandbox/stripe/reading.h"

#include "app/sandbox/stripe/filters.h"
#include "app/sandbox/stripe/objects.h"
#include "app/sandbox/stripe/refusal.h"

#include <QDateTime>

namespace readerdesk::sandbox {
namespace {

qint64 oldestRetainedEvent() {
    return QDateTime::currentDateTimeUtc().addDays(-30).toSecsSinceEpoch();
}

} // namespace

QJsonObject Reading::answer(const QString& collection, const QString& name) const {
    static const QStringList served{"customers",
                                    "subscriptions",
                                    "subscription_items",
                                    "invoices",
                                    "charges",
                                    "payment_intents",
                                    "disputes",
                                    "refunds",
                                    "prices",
                                    "events",
                                    "webhook_endpoints",
                                    "payment_methods",
                                    "subscription_schedules",
                                    "test_clocks"};
    if (!served.contains(collection)) {
        throw Refusal(404, "Unrecognized request URL (GET: " + m_request.path + ").");
    }
    const QString kind = collection.chopped(1);
    QJsonValue reply;
    if (name == "search") {
        reply = page(searchSelection(kind, m_request), true);
    } else if (!name.isEmpty()) {
        reply = render(retrieve(kind, name, 404, "id"), m_how);
    } else {
        const ObjectStore::Selection selection = listSelection(kind, m_request);
        reply = kind == "subscription_item" ? itemsPage() : page(selection, false);
    }
    for (const QString& path : m_request.array("expand")) {
        if (path.count('.') >= 4) {
            throw Refusal(400, "You cannot expand more than 4 levels of a property: " + path);
        }
        reply = expand(reply, path.split('.'));
    }
    return reply.toObject();
}

QJsonObject Reading::retrieve(const QString& kind, const QString& id, int statusIfMissing,
                              const QString& parameter) const {
    QJsonObject object = m_store.find(id);
    if (object.value("object") != kind ||
        (kind == "event" && object.value("created").toInteger() < oldestRetainedEvent())) {
        throw Refusal::missing(statusIfMissing, kind, id, parameter);
    }
    return object;
}

qsizetype Reading::limit() const {
    const int asked = m_request.has("limit") ? m_request.parameter("limit").toInt() : 10;
    if (asked < 1 || asked > 100) {
        throw Refusal(400, "The limit must be between 1 and 100.", "parameter_invalid_integer", "limit");
    }
    return asked;
}

QJsonObject Reading::page(ObjectStore::Selection selection, bool searching) const {
    if (m_request.has("customer")) {
        retrieve("customer", m_request.parameter("customer"), 400, "customer");
    }
    if (selection.kind == "event") {
        selection.from = std::max(selection.from, oldestRetainedEvent());
    }
    selection.backwards = m_request.has("ending_before");
    const QString cursorName = searching ? "page" : selection.backwards ? "ending_before" : "starting_after";
    if (m_request.has(cursorName)) {
        selection.cursor = m_request.parameter(cursorName);
        retrieve(selection.kind, selection.cursor, 400, cursorName);
    }
    const qsizetype size = limit();
    selection.limit = size + 1;
    const QList<QJsonObject> found = m_store.select(selection);
    const bool hasMore = found.size() > size;
    QJsonArray data;
    for (const QJsonObject& object : found.mid(0, size)) {
        data.insert(selection.backwards ? 0 : data.size(), render(object, m_how));
    }
    QJsonObject reply = makeList(data, hasMore, m_request.path);
    if (searching) {
        reply["object"] = "search_result";
        reply["next_page"] = hasMore ? found[size - 1]["id"] : QJsonValue();
    }
    return reply;
}

QJsonObject Reading::itemsPage() const {
    Rendering whole = m_how;
    whole.embeddedItems = std::numeric_limits<int>::max();
    const QJsonObject subscription =
        render(retrieve("subscription", m_request.parameter("subscription"), 400, "subscription"), whole);
    const QString cursor = m_request.parameter("starting_after");
    bool started = cursor.isEmpty();
    QJsonArray data;
    for (const QJsonValue item : subscription["items"]["data"].toArray()) {
        if (data.size() == limit()) {
            return makeList(data, true, m_request.path);
        }
        if (started) {
            data << item;
        }
        started = started || item["id"] == cursor;
    }
    if (!started) {
        throw Refusal::missing(400, "subscription_item", cursor, "starting_after");
    }
    return makeList(data, false, m_request.path);
}

QJsonValue Reading::expand(const QJsonValue& value, const QStringList& path) const {
    if (value.isString()) {
        const QJsonObject object = m_store.find(value.toString());
        return object.isEmpty() ? value : expand(render(object, m_how), path);
    }
    if (value.isArray()) {
        QJsonArray expanded;
        for (const QJsonValue element : value.toArray()) {
            expanded << expand(element, path);
        }
        return expanded;
    }
    if (path.isEmpty() || !value.isObject() || value["deleted"].toBool()) {
        return value;
    }
    QJsonObject object = value.toObject();
    const QString& field = path.first();
    if (value["object"] == "customer" && field == "subscriptions" && !object.contains(field)) {
        const HttpRequest own{.path = "/v1/subscriptions", .parameters = {{"customer", value["id"].toString()}}};
        object[field] = Reading(m_store, own, m_how).answer(field, {});
    }
    if (value["object"] == "invoice" && field == "payments") {
        const QJsonValue intent = m_store.find(value["id"].toString()).value("payment_intent");
        const QJsonObject payment{{"object", "invoice_payment"},
                                  {"payment", QJsonObject{{"type", "payment_intent"}, {"payment_intent", intent}}}};
        object[field] =
            makeList(intent.isString() ? QJsonArray{payment} : QJsonArray(), false, "/v1/invoices/payments");
    }
    if (!object.contains(field)) {
        throw Refusal(400, "This property cannot be expanded (" + field + ").");
    }
    object[field] = expand(object.value(field), path.mid(1));
    return object;
}

} // namespace readerdesk::sandbox
