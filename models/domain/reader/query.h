#pragma once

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

/// Every address and id in the text, once each. Throws `no_such_reader` if there is none.
QList<Query> parseQueries(const QString& pasted);

/// The id in `pasted`, which may be a dashboard link. Throws wrongUsage() unless it is of this kind.
QString parseId(const QString& pasted, Query::Kind kind);

} // namespace readerdesk
