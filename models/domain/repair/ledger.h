#pragma once

#include "models/core/text.h"
#include "models/core/tone.h"
#include "models/domain/source/access.h"

#include <QJsonArray>

// Rows of our own schema.
namespace readerdesk {

struct LedgerChange {
    qint64 id = 0;
    Instant at;
    ReaderId readerId;
    QString subscriptionId; ///< Stripe's
    ChangeKind kind = ChangeKind::Correct;
    QString reasonCode;
    QString cause; ///< The verdict's cause, where it was worked out
    QString handler;
    MaybeInstant marker;
    std::optional<SubscriptionState> before;
    SubscriptionState after;
    QString actor;
    MaybeInstant beforeSince;         ///< When the row that it overwrote was last written, where the site says
    std::optional<bool> beforeGrants; ///< The site's own answer for that row, where its profile asks for one
};

/// One reconciliation of one reader, whether or not it changed anything.
struct Touch {
    qint64 id = 0;
    Instant at;
    bool inRun = false; ///< Part of a run over many, which a timer or a person may have started
    QString actor;
    QString reason;
    int checked = 0;
    int changed = 0;
    QJsonArray held; ///< Each with `subscription`, `reason_code` and `message`
};

enum class ActionKind {
    Reconcile,
    Run,
    Resend,
    Link,
    Unlink,
    Resolve,
    Reopen,
    Acknowledge,
    Exempt,
    Note,
    Escalate,
    CloseEscalation,
    Block,
    Unblock,
    Courtesy,
    EndCourtesy,
    End,
};

constexpr Name nameOf(ActionKind value) {
    using enum ActionKind;
    switch (value) {
    case Reconcile: return {"reconcile", "Reconcile one reader"};
    case Run: return {"run", "Reconcile many"};
    case Resend: return {"resend", "Resend"};
    case Link: return {"link", "Link"};
    case Unlink: return {"unlink", "Unlink"};
    case Resolve: return {"resolve", "Resolve"};
    case Reopen: return {"reopen", "Reopen"};
    case Acknowledge: return {"acknowledge", "Acknowledge"};
    case Exempt: return {"exempt", "Exempt"};
    case Note: return {"note", "Note"};
    case Escalate: return {"escalate", "Escalate"};
    case CloseEscalation: return {"close_escalation", "Close an escalation"};
    case Block: return {"block", "Block"};
    case Unblock: return {"unblock", "Unblock"};
    case Courtesy: return {"courtesy", "Courtesy access"};
    case EndCourtesy: return {"end_courtesy", "End a courtesy"};
    case End: return {"end", "End access"};
    }
    return {};
}

enum class ActionResult {
    OutcomeUnknown, ///< Only the intent was recorded
    Recorded,
    Agreed,
    Applied,
    Held,
    Ignored,
    Unchanged,
    NotArrived,
    Refused,
    Failed,
    Complete,
    Incomplete,
};

struct ActionResultName {
    const char* code = nullptr;
    const char* label = nullptr;
    Tone tone = Tone::Neutral;
};

constexpr ActionResultName nameOf(ActionResult value) {
    using enum ActionResult;
    switch (value) {
    case OutcomeUnknown: return {"outcome_unknown", "outcome unknown", Tone::Warning};
    case Recorded: return {"recorded", "recorded", Tone::Neutral};
    case Agreed: return {"agreed", "agreed", Tone::Neutral};
    case Applied: return {"applied", "applied", Tone::Good};
    case Held: return {"held", "held", Tone::Warning};
    case Ignored: return {"ignored", "ignored", Tone::Warning};
    case Unchanged: return {"unchanged", "unchanged", Tone::Warning};
    case NotArrived: return {"not_arrived", "not arrived", Tone::Problem};
    case Refused: return {"refused", "refused", Tone::Problem};
    case Failed: return {"failed", "failed", Tone::Problem};
    case Complete: return {"complete", "complete", Tone::Good};
    case Incomplete: return {"incomplete", "incomplete", Tone::Warning};
    }
    return {};
}

/// An enum as a row stores it. A code that this program does not know is kept, so that it can be shown.
template <Named Enum>
class Stored {
public:
    Stored(Enum value) : m_code(codeOf(value)), m_known(value) {}
    explicit Stored(QString code) : m_code(std::move(code)), m_known(fromCode<Enum>(m_code)) {}

    const QString& code() const { return m_code; }
    std::optional<Enum> known() const { return m_known; }
    bool operator==(Enum value) const { return m_known == value; }

private:
    QString m_code;
    std::optional<Enum> m_known;
};

struct Action {
    QString id;
    Instant at;
    Stored<ActionKind> kind = ActionKind::Reconcile;
    ReaderId readerId;
    QString subject; ///< The event, customer or subscription that it was about
    QString actor;
    QString reason;
    Stored<ActionResult> result = ActionResult::OutcomeUnknown;
    QString resultMessage;
    QJsonObject details;
};

Tone resultTone(const Stored<ActionResult>& result);

} // namespace readerdesk
