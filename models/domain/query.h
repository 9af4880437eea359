#pragma once

#include <QString>

namespace readerdesk {

constexpr int maxQueryLength = 2000;

/// What someone pasted, reduced to one thing to look for.
struct Query {
    enum class Kind { Email, Uuid, Customer, Subscription, Invoice, Charge, PaymentIntent, Event };

    Kind kind = Kind::Email;
    QString value;

    bool operator==(const Query&) const = default;
};

/// Throws Failure: `no_such_reader` if the text holds nothing to look for, `ambiguous_reader` if it holds several.
Query parseQuery(const QString& pasted);

/// The id in `pasted`, which may be a dashboard link. Throws wrongUsage() unless it is of this kind.
QString parseId(const QString& pasted, Query::Kind kind);

} // namespace readerdesk
