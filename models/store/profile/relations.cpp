#include "models/store/profile/relations.h"

#include <QMap>

namespace readerdesk::store {

QStringList relationNames() {
    return {"readers", "subscriptions", "customers", "members", "plans", "webhooks", "outbox", "modes"};
}

bool isRequiredRelation(const QString& relation) {
    return relation == u"readers" || relation == u"subscriptions";
}

QList<RelationColumn> relationColumns(const QString& relation) {
    using enum RelationColumn::Kind;
    using enum RelationColumn::Need;
    static const QMap<QString, QList<RelationColumn>> all = {
        {"readers",
         {{"id", Id, Required},
          {"email", Text, Required},
          {"account_id", Id},
          {"customer_id"},
          {"can_subscribe", Flag, Filled, "true"},
          {"title"},
          {"further_customers", Json},
          {"members", Json}}},
        {"subscriptions",
         {{"id", Id, Required},
          {"reader_id", ReaderKey, Required},
          {"stripe_id", Text, Required},
          {"status", Text, Required},
          {"plan_id", Id},
          {"period_start", Time},
          {"period_end", Time},
          {"cancel_at_period_end", Flag},
          {"canceled_at", Time},
          {"marker", Time},
          {"version"},
          {"updated_at", Time},
          {"grants", Flag},
          {"is_gift", Flag, Filled, "false"}}},
        {"customers", {{"reader_id", ReaderKey, Required}, {"customer_id", Text, Required}, {"is_default", Flag}}},
        {"members", {{"reader_id", ReaderKey, Required}, {"email", Text, Required}}},
        {"plans",
         {{"id", Id, Required},
          {"price_id", Text, Required},
          {"name"},
          {"features", Json},
          {"limits", Json},
          {"product_id"}}},
        {"webhooks",
         {{"event_id", Text, Required},
          {"type", Text, Required},
          {"payload", Json, Required},
          {"received_at", Time, Required},
          {"outcome", Text, Required},
          {"processed_at", Time},
          {"reason"},
          {"parked", Flag, Filled, "q.outcome::text <> 'handled'"},
          {"indexed_payload", Json, Filled, "q.payload::jsonb"}}},
        {"outbox",
         {{"id", Id, Required},
          {"type", Text, Required},
          {"subject", Text, Required},
          {"event_id", Text, Required},
          {"event_time", Time, Required},
          {"created_at", Time, Required},
          {"effect", Text, Required},
          {"account_id", Id},
          {"data", Json},
          {"published_at", Time, Optional},
          {"attempts", Number, Optional}}},
        {"modes", {{"livemode", Flag, Required}}},
    };
    return all.value(relation);
}

} // namespace readerdesk::store
