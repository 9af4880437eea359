#include "models/domain/desk/escalations.h"

#include "models/domain/reader/verdict.h"

namespace readerdesk {

QString Addressee::query() const {
    return readerId.isEmpty() ? customerId : queryFor(readerId);
}

VerdictBrief VerdictBrief::of(const Verdict& verdict, const QString& headline) {
    const bool explainsNoDifference =
        QList{Cause::Healthy, Cause::NeverSubscribed, Cause::SubscriptionEnded, Cause::PaymentFailed}.contains(
            verdict.cause);
    const bool agrees = verdict.byGift || (explainsNoDifference && verdict.hasAccess == verdict.shouldHaveAccess);
    return {headline, codeOf(verdict.cause), verdict.hasAccess, verdict.shouldHaveAccess,
            verdict.shouldHaveAccess.has_value() && !agrees};
}

VerdictBrief VerdictBrief::ofStranger(bool entitled, const QString& headline) {
    return {headline, "no_account", false, entitled, entitled};
}

VerdictBrief VerdictBrief::fromJson(const QJsonObject& json) {
    const QJsonValue should = json["should_have_access"];
    return {json["headline"].toString(), json["cause"].toString(), json["has_access"].toBool(),
            should.isBool() ? std::optional(should.toBool()) : std::nullopt, json["differs"].toBool()};
}

QJsonObject VerdictBrief::toJson() const {
    return {{"headline", headline},
            {"cause", cause},
            {"has_access", hasAccess},
            {"should_have_access", shouldHaveAccess ? QJsonValue(*shouldHaveAccess) : QJsonValue()},
            {"differs", differs}};
}

EscalationState escalationState(const VerdictBrief& then, const VerdictBrief& now) {
    if (!now.shouldHaveAccess) {
        return EscalationState::Unverified;
    }
    if (now.differs) {
        return EscalationState::StillWrong;
    }
    return then.differs || (!then.hasAccess && now.hasAccess) ? EscalationState::Fixed : EscalationState::NothingWrong;
}

Addressee Escalation::whom() const {
    if (reader) {
        return Addressee::of(*reader);
    }
    return {asked.readerId, asked.subject, asked.readerId.isEmpty() ? asked.subject : asked.readerId.text()};
}

QList<Action> deskEntriesIn(const QList<Action>& actions) {
    QList<Action> entries;
    std::ranges::copy_if(actions, std::back_inserter(entries), [](const Action& each) {
        return each.kind == ActionKind::Note || each.kind == ActionKind::Escalate ||
               each.kind == ActionKind::CloseEscalation;
    });
    std::stable_sort(entries.begin(), entries.end(),
                     [](const Action& left, const Action& right) { return left.at > right.at; });
    return entries;
}

QList<Action> notesIn(const QList<Action>& actions) {
    QList<Action> notes = deskEntriesIn(actions);
    notes.removeIf([](const Action& each) { return each.kind != ActionKind::Note; });
    return notes;
}

QList<Escalation> escalationsIn(const QList<Action>& actions) {
    QHash<QString, std::optional<Action>> closings;
    QList<Escalation> escalations;
    // Newest first, so a closing comes before what it closes.
    for (const Action& each : deskEntriesIn(actions)) {
        if (each.kind == ActionKind::CloseEscalation) {
            closings.insert(each.details["escalation"].toString(), each);
        } else if (each.kind == ActionKind::Escalate) {
            escalations.prepend({.asked = each, .closing = closings.value(each.id)});
        }
    }
    return escalations;
}

std::optional<Escalation> leadingEscalation(const QList<Action>& actions) {
    std::optional<Escalation> lastClosed;
    for (const Escalation& each : escalationsIn(actions)) {
        if (!each.closing) {
            return each;
        }
        if (!lastClosed || lastClosed->closing->at < each.closing->at) {
            lastClosed = each;
        }
    }
    return lastClosed;
}

std::optional<Action> openEscalationIn(const QList<Action>& actions) {
    const std::optional<Escalation> leading = leadingEscalation(actions);
    return leading && !leading->closing ? std::optional(leading->asked) : std::nullopt;
}

} // namespace readerdesk
