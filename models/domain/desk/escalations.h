#pragma once

#include "models/domain/repair/ledger.h"

// Notes and escalations are actions. One about a Stripe customer who is no reader has that customer as its subject.
namespace readerdesk {

struct Verdict;

/// Whom a note or an escalation is about.
struct Addressee {
    ReaderId readerId; ///< Empty for a Stripe customer who is no reader
    QString customerId;
    QString name;

    static Addressee of(const Reader& reader) { return {reader.id, reader.customerId, reader.name()}; }
    static Addressee of(const StripeCustomer& customer) {
        return {{}, customer.id, customer.email.isEmpty() ? customer.id : customer.email};
    }
    QString query() const;
};

/// As much of a verdict as an escalation keeps. It holds nothing personal.
struct VerdictBrief {
    QString headline;
    QString cause; ///< A verdict's, or no_account
    bool hasAccess = false;
    std::optional<bool> shouldHaveAccess; ///< Nothing if unverified
    bool differs = false;                 ///< The site and Stripe were seen to differ

    static VerdictBrief of(const Verdict& verdict, const QString& headline);
    static VerdictBrief ofStranger(bool entitled, const QString& headline);
    static VerdictBrief fromJson(const QJsonObject& json);
    QJsonObject toJson() const;
};

enum class EscalationState { Unverified, StillWrong, NothingWrong, Fixed };

constexpr Name nameOf(EscalationState value) {
    switch (value) {
    case EscalationState::Unverified: return {"unverified", "Not verified"};
    case EscalationState::StillWrong: return {"still_wrong", "Not fixed"};
    case EscalationState::NothingWrong: return {"agrees", "Agrees with Stripe"};
    case EscalationState::Fixed: return {"fixed", "Fixed"};
    }
    return {};
}

/// Only what was seen to be wrong can be fixed: a question about a healthy reader is still open.
EscalationState escalationState(const VerdictBrief& then, const VerdictBrief& now);

struct Escalation {
    Action asked;
    std::optional<Action> closing; ///< Its reason is the outcome
    std::optional<Reader> reader;  ///< Whose it is now, in a list of many

    VerdictBrief verdictThen() const { return VerdictBrief::fromJson(asked.details); }
    Addressee whom() const;
};

/// Notes, escalations and their closings, newest first.
QList<Action> deskEntriesIn(const QList<Action>& actions);
/// Newest first.
QList<Action> notesIn(const QList<Action>& actions);
/// Oldest first.
QList<Escalation> escalationsIn(const QList<Action>& actions);
/// The one that has waited longest, or else the last to be closed.
std::optional<Escalation> leadingEscalation(const QList<Action>& actions);
std::optional<Action> openEscalationIn(const QList<Action>& actions);

} // namespace readerdesk
