#pragma once

#include <QStringList>

namespace readerdesk {

/// A table's or a column's name without its style: "StripeCustomerID", "stripe-customer-ids" and "stripecustomerid"
/// all have the words stripe, customer, id. The functions take alternatives as "one|other", and a phrase with spaces.
class NameWords {
public:
    explicit NameWords(const QString& name);

    bool has(const char* phrases) const;
    bool endsWith(const char* phrases) const;
    bool is(const char* phrases) const;
    /// Whether every word is one of these.
    bool hasOnly(const char* words) const;
    const QStringList& words() const { return m_words; }

private:
    QStringList m_words; ///< In lower case and the singular
};

/// Whether a table or a column of this name may hold what lets someone in.
bool looksSecret(const QString& name);

} // namespace readerdesk
