#pragma once

#include "models/domain/billing_rows.h"
#include "models/domain/vocabulary.h"

namespace readerdesk {

/// What a Stripe object offers for finding its reader.
struct OwnerClues {
    QString subscriptionId;
    QString namedReaderId; ///< From its metadata
    QString customerId;
};

OwnerClues cluesOf(const StripeSubscription& subscription, const Vocabulary& vocabulary);
OwnerClues cluesOf(const StripeEvent& event, const Vocabulary& vocabulary);

/// Who owns what, for a batch of clues. An email address is never a clue.
struct Owners {
    QHash<QString, Reader> readers;         ///< By id
    QHash<QString, QString> bySubscription; ///< The reader of the subscription's row
    QHash<QString, QString> byCustomer;     ///< Billing's own mapping
    QHash<QString, QString> byLink;         ///< Our ledger's, which billing does not know

    /// Whom Stripe's side points to: the metadata's reader, else the customer's, else the linked one.
    QString claimant(const OwnerClues& clues) const;
    /// The reader of the row if there is one, else the claimant. Null if nobody.
    const Reader* ownerOf(const OwnerClues& clues) const;
};

} // namespace readerdesk
