#pragma once

#include "models/core/reader_id.h"

#include <QHash>
#include <QJsonObject>
#include <QStringList>

namespace readerdesk {

/// What an ignore reason stands for. The source profile maps billing's own words to these.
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

struct IgnoreReason {
    QString explanation; ///< A sentence for an agent
    bool harmless = false;
    IgnoreMeaning meaning = IgnoreMeaning::Other;
};

/// Billing's words, from the source profile.
struct Vocabulary {
    /// The Stripe types that billing acts on, each with the outbox type that it normally emits.
    QHash<QString, QString> actedOn;
    QHash<QString, IgnoreReason> ignoreReasons;
    QStringList readerMetadataKeys;
    QStringList storableStatuses; ///< Stripe's statuses that a row can hold
    QString handler;              ///< The name of billing's webhook handler

    bool actsOn(const QString& type) const { return actedOn.contains(type); }
    /// A reason that is not listed can cost a reader access.
    IgnoreReason ignoreReason(const QString& reason) const;
    /// The reader id that a Stripe object's metadata names, in lower case, or nothing.
    ReaderId readerNamedIn(const QJsonObject& metadata) const;
};

} // namespace readerdesk
