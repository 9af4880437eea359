#include "app/cli/desk_output.h"

#include "models/core/text.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/desk/desk_text.h"

namespace readerdesk::cli {

QJsonObject noteJson(const Action& note) {
    return {{"at", isoText(note.at)}, {"actor", note.actor}, {"text", note.reason}};
}

QJsonArray notesJson(const QList<Action>& actions) {
    QJsonArray notes;
    std::ranges::transform(notesIn(actions), std::back_inserter(notes), noteJson);
    return notes;
}

QJsonObject escalationJson(const Escalation& escalation) {
    const std::optional<Action>& closing = escalation.closing;
    return {{"id", escalation.asked.id},
            {"at", isoText(escalation.asked.at)},
            {"actor", escalation.asked.actor},
            {"reason", escalation.asked.reason},
            {"verdict_then", escalation.verdictThen().toJson()},
            {"closed_at", closing ? isoText(closing->at) : QJsonValue()},
            {"closed_by", closing ? closing->actor : QJsonValue()},
            {"outcome", closing ? closing->reason : QJsonValue()}};
}

QJsonValue leadingEscalationJson(const QList<Action>& actions) {
    const std::optional<Escalation> leading = leadingEscalation(actions);
    return leading ? escalationJson(*leading) : QJsonValue();
}

QJsonObject queuedEscalationJson(const Escalation& escalation) {
    QJsonObject json = escalationJson(escalation);
    const Addressee whom = escalation.whom();
    json["reader_id"] = textOrNull(whom.readerId.text());
    json["email"] = textOrNull(escalation.reader ? escalation.reader->email : QString());
    json["stripe_customer"] =
        textOrNull(escalation.asked.subject.isEmpty() ? whom.customerId : escalation.asked.subject);
    return json;
}

QString deskText(const QList<Action>& actions) {
    constexpr qsizetype mostShown = 5;
    const QList<Action> entries = deskEntriesIn(actions);
    QString text;
    for (const Action& entry : entries.mid(0, mostShown)) {
        text += '\n' + deskEntryText(entry, Zone::Local).replace('\n', "\n    ");
    }
    if (entries.size() > mostShown) {
        text += '\n' + Tr::tr("These are the latest %1 of %2.").arg(mostShown).arg(entries.size());
    }
    return text;
}

} // namespace readerdesk::cli
