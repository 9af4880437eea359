#pragma once

#include "models/domain/source/access.h"
#include "models/domain/source/rows.h"
#include "models/domain/source/traits.h"

#include <QHash>
#include <QJsonObject>
#include <QStringList>

namespace readerdesk {

/// What an ignore reason stands for. The source profile maps the site's own words to these.
enum class IgnoreMeaning {
    Other,
    Stale,
    NoChange,
    Terminal, ///< The row is already canceled
    UnhandledType,
    UnknownCustomer,
    UnknownPlan,
    NoRow,
    Duplicate,
};

constexpr Name nameOf(IgnoreMeaning value) {
    using enum IgnoreMeaning;
    switch (value) {
    case Other: return {"other"};
    case Stale: return {"stale"};
    case NoChange: return {"no_change"};
    case Terminal: return {"terminal"};
    case UnhandledType: return {"unhandled_type"};
    case UnknownCustomer: return {"unknown_customer"};
    case UnknownPlan: return {"unknown_plan"};
    case NoRow: return {"no_row"};
    case Duplicate: return {"duplicate"};
    }
    return {};
}

struct IgnoreReason {
    QString says; ///< The profile's sentence, if it lists the reason: use ignoreReasonText()
    bool harmless = false;
    IgnoreMeaning meaning = IgnoreMeaning::Other;
};

/// What the rules and the sentences know of the site, from its profile.
struct Vocabulary {
    /// The Stripe types that the site acts on, each with the outbox type that it normally emits.
    QHash<QString, QString> actedOn;
    QHash<QString, IgnoreReason> ignoreReasons;
    QStringList readerMetadataKeys;
    QStringList storableStatuses; ///< Stripe's statuses that a row can hold
    QString handler;              ///< The name of the site's webhook handler
    Traits traits;
    SiteWords words;
    QList<Field> stores;     ///< Only these are compared
    bool hasOutbox = false;  ///< False too where this login may not read it
    QStringList unreadable;  ///< The profile's optional queries that this login may not run
    bool idsAreUuids = true; ///< Which are the same in any case, unlike text

    bool actsOn(const QString& type) const { return actedOn.contains(type); }
    /// A reason that is not listed can cost a reader access.
    IgnoreReason ignoreReason(const QString& reason) const { return ignoreReasons.value(reason); }
    /// The reader id that a Stripe object's metadata names, as the site spells it, or nothing.
    ReaderId readerNamedIn(const QJsonObject& metadata) const;
};

/// The site acts on this type, yet the row has no outbox row and no harmless reason.
bool hadNoEffect(const WebhookRow& row, bool hasOutboxRow, const Vocabulary& vocabulary);

} // namespace readerdesk
