#pragma once

#include "models/core/names.h"

#include <QList>
#include <QString>

namespace readerdesk {

constexpr int maxQueryLength = 2000;
constexpr int maxQueryTerms = 5;

/// One thing to look for.
struct Query {
    enum class Kind { Email, Uuid, Customer, Subscription, Invoice, Charge, PaymentIntent, Event };

    Kind kind = Kind::Email;
    QString value;

    bool operator==(const Query&) const = default;
};

/// A Stripe id's code is its prefix.
constexpr Name nameOf(Query::Kind value) {
    using enum Query::Kind;
    switch (value) {
    case Email: return {"email"};
    case Uuid: return {"uuid"};
    case Customer: return {"cus"};
    case Subscription: return {"sub"};
    case Invoice: return {"in"};
    case Charge: return {"ch"};
    case PaymentIntent: return {"pi"};
    case Event: return {"evt"};
    }
    return {};
}

/// Every address and id in pasted text, once each. None in a text longer than maxQueryLength.
QList<Query> queriesIn(const QString& pasted);

} // namespace readerdesk
