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
};

/// One reconciliation of one reader, whether or not it changed anything.
struct Touch {
    qint64 id = 0;
    Instant at;
    bool scheduled = false;
    QString actor;
    QString reason;
    int checked = 0;
    int changed = 0;
    QJsonArray held; ///< Each with `subscription`, `reason_code` and `message`
};

struct Action {
    QString id;
    Instant at;
    QString kind; ///< resend, reconcile, link, unlink, resolve, acknowledge, exempt, run
    ReaderId readerId;
    QString subject; ///< The event, customer or subscription that it was about
    QString actor;
    QString reason;
    QString result; ///< `outcome_unknown` when only the intent was recorded
    QString resultMessage;
    QJsonObject details;
};

QString actionText(const Action& action); ///< "Asked Stripe to resend evt_…"
QString resultText(const QString& result);
Tone resultTone(const QString& result);

} // namespace readerdesk
