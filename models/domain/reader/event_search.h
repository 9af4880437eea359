#pragma once

#include "models/domain/reader/case_file.h"

// Stripe cannot list one customer's events. These rules say where in its whole list to look.
namespace readerdesk {

struct EventWindow {
    Instant from;
    Instant until;
    QStringList types;

    /// The seconds around its moment, for when a burst of later events buries them.
    EventWindow narrowed() const;
};

QStringList subscriptionEventTypes();

/// The earliest moment at which an event that we have not seen could explain one of these changes. Nothing once
/// the events that carried Stripe's present state are known.
MaybeInstant unexplainedSince(const QList<Change>& changes, const CaseFile& file);

/// Narrow windows around the moments that the subscriptions behind unexplained changes name, newest first.
QList<EventWindow> windowsForChanges(const QList<Change>& changes, const CaseFile& file);

/// The same for every moment of a subscription or an invoice that no stored event accounts for.
QList<EventWindow> windowsForUnrecordedMoments(const ReaderFacts& facts);

/// All the time in which Stripe can still list an event of the reader's subscriptions, if they have any.
std::optional<EventWindow> wholeHistoryWindow(const ReaderFacts& facts);

/// Tells the reader's events from everyone else's.
class ReadersEvents {
public:
    explicit ReadersEvents(const ReaderFacts& facts);

    bool include(const StripeEvent& event) const;

private:
    QStringList m_customers;
    QSet<QString> m_subscriptions;
};

} // namespace readerdesk
