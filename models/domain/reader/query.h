#pragma once

#include "models/core/names.h"
#include "models/core/reader_id.h"

namespace readerdesk {

constexpr int maxQueryLength = 20'000;
constexpr int maxQueryTerms = 12;

/// One thing to look for.
struct Query {
    enum class Kind {
        Customer,
        Subscription,
        Invoice,
        Charge,
        PaymentIntent,
        Event,
        OwnId,
        Number, ///< Of an invoice or a receipt
        Email,
        // These only ever give candidates.
        PartOfEmail,
        Name,
        LastFour,
    };

    Kind kind = Kind::Email;
    QString value;
    QString longer; ///< An address with what came just before it. If that is a reader's, they are the one meant

    bool operator==(const Query&) const = default;
    bool isStripeId() const { return kind < Kind::OwnId; }
    bool isGuess() const { return kind > Kind::Email; }
};

/// A Stripe id's code is its prefix.
constexpr Name nameOf(Query::Kind value) {
    switch (value) {
    case Query::Kind::Customer: return {"cus"};
    case Query::Kind::Subscription: return {"sub"};
    case Query::Kind::Invoice: return {"in"};
    case Query::Kind::Charge: return {"ch"};
    case Query::Kind::PaymentIntent: return {"pi"};
    case Query::Kind::Event: return {"evt"};
    case Query::Kind::OwnId: return {"id"};
    case Query::Kind::Number: return {"number"};
    case Query::Kind::Email: return {"email"};
    case Query::Kind::PartOfEmail: return {"part_of_email"};
    case Query::Kind::Name: return {"name"};
    case Query::Kind::LastFour: return {"last_four"};
    }
    return {};
}

/// Every address, id and number in pasted text, once each, and then what it allows a guess from. None in a text longer
/// than maxQueryLength.
QList<Query> queriesIn(const QString& pasted);

/// The text that opens this reader whatever their id looks like, with what else a ticket mentioned.
QString queryFor(const ReaderId& id, const QList<Query>& mentions = {});

/// Whether `typed` is what a slip of the hand, a tag or a run-on sentence would make of `address`.
bool isNearMiss(const QString& typed, const QString& address);

} // namespace readerdesk
