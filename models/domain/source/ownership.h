#pragma once

#include "models/domain/source/rows.h"
#include "models/domain/source/vocabulary.h"

namespace readerdesk {

/// What a Stripe object offers for finding its reader.
struct OwnerClues {
    QString subscriptionId;
    ReaderId namedReaderId; ///< From its metadata
    QString customerId;
};

OwnerClues cluesOf(const StripeSubscription& subscription, const Vocabulary& vocabulary);
OwnerClues cluesOf(const StripeEvent& event, const Vocabulary& vocabulary);

/// Who owns what, for a batch of clues. An email address is never a clue.
struct Owners {
    QHash<ReaderId, Reader> readers;         ///< By id
    QHash<QString, ReaderId> bySubscription; ///< The reader of the subscription's row
    QHash<QString, ReaderId> byCustomer;     ///< The site's own mapping
    QHash<QString, ReaderId> byLink;         ///< Our ledger's, which the site does not know

    /// Whom Stripe's side points to: the metadata's reader, else the customer's, else the linked one.
    ReaderId claimant(const OwnerClues& clues) const;
    /// The reader of the row if there is one, else the claimant. Null if nobody.
    const Reader* ownerOf(const OwnerClues& clues) const;
};

} // namespace readerdesk
