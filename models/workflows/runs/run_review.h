#pragma once

#include "models/domain/runs/repair_status.h"
#include "models/workflows/session/guards.h"

// Looking at what runs did, and deciding on what they hold. None of this asks Stripe anything.
namespace readerdesk::workflows {

constexpr int listedRuns = 500;
constexpr int plottedHours = 7 * 24;

struct RunOverview {
    RepairStatus status;
    QList<HourOfRepairs> hours;
    QList<RunRecord> runs;
    QList<HeldItem> held; ///< Those that need attention first
    QList<Exemption> exemptions;
};

/// Throws a refusal that says why, if this login has no ledger to read.
RunOverview readRunOverview(Context& context);

/// For a caller who knows that the ledger can be read.
RepairStatus readRepairStatus(const Context& context);

/// Over the last `plottedHours`. Throws as readRunOverview() does.
QList<HourOfRepairs> readRepairHours(Context& context);

/// A run's changes, the commonest cause first.
QList<Repair> readRepairsOf(Context& context, const QString& runId);

/// Throws `not_held` unless every one of these is held.
QList<HeldItem> findHeldItems(Context& context, const QStringList& subscriptionIds);

/// Each hold stops counting for as long as its reason stays the same. Throws `not_held` if one has changed.
void acknowledgeHolds(Context& context, const QList<HeldItem>& items, const Approval& approval);

/// Whose each subscription is. Throws `no_such_subscription` for one that is neither the site's, held nor exempt.
QMap<QString, Reader> findSubscriptionOwners(Context& context, const QStringList& subscriptionIds);

/// Until then nothing is taken from these subscriptions, and their holds do not count. No time ends the exemption.
void exemptSubscriptions(Context& context, const QStringList& subscriptionIds, MaybeInstant until,
                         const Approval& approval);

} // namespace readerdesk::workflows
