#include "models/store/ledger/desk_log.h"

#include "models/store/source/row_mapping.h"

namespace readerdesk::store {
namespace {

QJsonObject callAbout(const Store& store, const QString& function, const Addressee& whom, QJsonObject request) {
    request["reader_id"] = whom.readerId.text();
    request["customer_id"] = whom.customerId;
    return store.call(function, request);
}

Action deskEntryOf(ActionKind kind, const Addressee& whom, const QJsonObject& answer) {
    return {.id = answer["id"].toString(),
            .at = instantFromJson(answer["at"]).value_or(Instant()),
            .kind = kind,
            .readerId = whom.readerId,
            .subject = whom.readerId.isEmpty() ? whom.customerId : QString(),
            .actor = answer["actor"].toString(),
            .reason = answer["reason"].toString(),
            .result = ActionResult::Recorded,
            .details = answer["verdict"].toObject()};
}

} // namespace

Action recordNote(const Store& store, const Addressee& whom, const QString& text) {
    return deskEntryOf(ActionKind::Note, whom, callAbout(store, "record_note", whom, {{"text", text}}));
}

RecordedEscalation recordEscalation(const Store& store, const Addressee& whom, const QString& reason,
                                    const VerdictBrief& verdict) {
    const QJsonObject answer = callAbout(store, "escalate", whom, {{"reason", reason}, {"verdict", verdict.toJson()}});
    return {deskEntryOf(ActionKind::Escalate, whom, answer), answer["new"].toBool(), answer["waiting"].toInt()};
}

QStringList closeEscalations(const Store& store, const QStringList& ids, const QString& outcome) {
    return store.call("close_escalations", {{"ids", QJsonArray::fromStringList(ids)}, {"outcome", outcome}})
        .value("closed")
        .toVariant()
        .toStringList();
}

QList<Escalation> readEscalations(const Store& store, MaybeInstant closedSince) {
    return escalationsIn(mapRows(store.read("desk/escalations", {{"since", closedSince}}), toAction));
}

QList<Action> readCustomerActions(const Store& store, const QStringList& customerIds) {
    return mapRows(store.read("desk/of_customers", {{"customer_ids", customerIds}}), toAction);
}

} // namespace readerdesk::store
