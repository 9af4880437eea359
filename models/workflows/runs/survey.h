#pragma once

#include "models/workflows/runs/recent_changes.h"

// The reading half of a run. It only nominates readers: nothing is written on what it saw.
namespace readerdesk::workflows {

/// A reader on whom the site and Stripe seem to differ.
struct Nominee {
    Sides sides; ///< Of Stripe's side only what differs, until the reader has been gathered
    Comparison comparison;
    std::optional<QStringList> storedEventIds;
    bool suspect = false; ///< Only their gathering can tell whether they differ
};

struct Survey {
    QList<Nominee> nominees; ///< Without their comparisons
    qint64 checked = 0;
    Instant freshSince;       ///< From before the run began, so that it covers what changed after its page was read
    QSet<QString> withEvents; ///< The subscriptions that have had an event since then
    EventsRead events;
    std::optional<Endpoint> endpoint;
};

/// `held` are looked at whatever the scope. Throws a refusal if the key is of another mode or account.
Survey survey(Context& context, RunScope scope, const QStringList& held);

/// Fills in `storedEventIds` from `first` on, for as many as one read should take.
void findStoredEvents(Context& context, QList<Nominee>& nominees, qsizetype first);

} // namespace readerdesk::workflows
