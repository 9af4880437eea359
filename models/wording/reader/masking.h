#pragma once

#include "models/domain/reader/facts.h"

#include <QRegularExpression>

namespace readerdesk {

/// Takes personal details out of free text, such as billing's error messages.
class Mask {
public:
    /// Learns the reader's names, addresses and phone numbers from their payloads.
    explicit Mask(const ReaderFacts& facts);

    /// Hides those, and whatever looks like an email address, a card, a phone number, an IP address or a secret.
    /// Stripe's and billing's ids stay.
    QString operator()(QString text) const;

private:
    QList<QRegularExpression> m_known;
};

} // namespace readerdesk
