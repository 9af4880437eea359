#include "models/workflows/runs/run_review.h"

#include "models/store/ledger/action_log.h"
#include "models/store/ledger/run_log.h"
#include "models/store/source/common_reads.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

/// Our schema keeps only a reader's id.
template <typename T>
QList<T> withEmails(const Context& context, QList<T> entries) {
    ReaderIds ids;
    for (const T& entry : std::as_const(entries)) {
        ids.append(entry.reader.id);
    }
    const QHash<ReaderId, Reader> readers = store::readReaders(context.store(), ids);
    for (T& entry : entries) {
        entry.reader.email = readers.value(entry.reader.id).email;
    }
    return entries;
}

Failure notHeld(const QString& subscriptionId) {
    return Failure(FailureCode::NotHeld,
                   Tr::tr("No run holds %1 now, or not for the same reason. “readerdesk runs” and the "
                          "Reconciliation page list what is held.")
                       .arg(subscriptionId));
}

} // namespace

RunOverview readRunOverview(Context& context) {
    requireLedger(context);
    RunOverview overview{readRepairStatus(context), readRepairHours(context),
                         store::readRuns(context.store(), listedRuns),
                         withEmails(context, store::readHeldItems(context.store())),
                         withEmails(context, store::readExemptions(context.store()))};
    std::ranges::stable_partition(overview.held, &HeldItem::needsAttention);
    return overview;
}

RepairStatus readRepairStatus(const Context& context) {
    return store::readRepairStatus(context.store(), context.configuration().reconcile);
}

QList<HourOfRepairs> readRepairHours(Context& context) {
    requireLedger(context);
    return store::readRepairsByHour(context.store(), plottedHours);
}

QList<Repair> readRepairsOf(Context& context, const QString& runId) {
    const Catalogue catalogue = store::readCatalogue(context.store());
    QList<Repair> repairs;
    Tally causes;
    for (const LedgerChange& made : store::readChangesOfRun(context.store(), runId)) {
        const Change change{.subscriptionId = made.subscriptionId,
                            .kind = made.kind,
                            .reasonCode = made.reasonCode,
                            .before =
                                made.before ? std::optional(SubscriptionRow{.state = *made.before}) : std::nullopt,
                            .after = made.after,
                            .cause = made.cause};
        repairs.append({{.id = made.readerId}, change, catalogue});
        ++causes[made.cause];
    }
    std::ranges::stable_sort(repairs, std::greater(), [&](const Repair& each) { return causes[each.change.cause]; });
    return withEmails(context, repairs);
}

QList<HeldItem> findHeldItems(Context& context, const QStringList& subscriptionIds) {
    requireLedger(context);
    QHash<QString, HeldItem> held;
    for (const HeldItem& item : store::readHeldItems(context.store())) {
        held.insert(item.subscriptionId, item);
    }
    QList<HeldItem> items;
    for (const QString& id : subscriptionIds) {
        if (!held.contains(id)) {
            throw notHeld(id);
        }
        items.append(held.value(id));
    }
    return withEmails(context, items);
}

void acknowledgeHolds(Context& context, const QList<HeldItem>& items, const Approval& approval) {
    requireApproval(context, approval, Role::Engineer);
    QStringList ids;
    std::ranges::transform(items, std::back_inserter(ids), &HeldItem::subscriptionId);
    const QList<HeldItem> current = findHeldItems(context, ids);
    QList<Action> actions;
    for (qsizetype index = 0; index < items.size(); ++index) {
        const HeldItem& item = current[index];
        if (item.reasonCode != items[index].reasonCode) {
            throw notHeld(item.subscriptionId);
        }
        actions.append({.kind = ActionKind::Acknowledge,
                        .readerId = item.reader.id,
                        .subject = item.subscriptionId,
                        .reason = approval.reason,
                        .result = ActionResult::Recorded,
                        .details = {{"reason_code", item.reasonCode}}});
    }
    store::recordActions(context.store(), actions);
    spdlog::info("acknowledged {}", ids.join(' ').toStdString());
}

QMap<QString, Reader> findSubscriptionOwners(Context& context, const QStringList& subscriptionIds) {
    requireLedger(context);
    QHash<QString, Reader> known;
    for (const Exemption& exemption : withEmails(context, store::readExemptions(context.store()))) {
        known.insert(exemption.subscriptionId, exemption.reader);
    }
    for (const HeldItem& item : withEmails(context, store::readHeldItems(context.store()))) {
        known.insert(item.subscriptionId, item.reader);
    }
    QList<OwnerClues> clues;
    for (const QString& id : subscriptionIds) {
        clues.append({id});
    }
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    QMap<QString, Reader> found;
    for (const QString& id : subscriptionIds) {
        const Reader* owner = owners.ownerOf({id});
        if (!owner && !known.contains(id)) {
            throw Failure(FailureCode::NoSuchSubscription,
                          Tr::tr("The site has no subscription %1, and no run holds it. Check the id.").arg(id));
        }
        found.insert(id, owner ? *owner : known.value(id));
    }
    return found;
}

void exemptSubscriptions(Context& context, const QStringList& subscriptionIds, MaybeInstant until,
                         const Approval& approval) {
    requireApproval(context, approval, Role::Engineer);
    if (until && *until <= context.now()) {
        throw wrongUsage(Tr::tr("An exemption must end in the future."));
    }
    // An exemption is ended by a later one that is already over.
    const QJsonObject details{{"until", isoText(until.value_or(context.installation().now))}, {"ended", !until}};
    const QMap<QString, Reader> owners = findSubscriptionOwners(context, subscriptionIds);
    QList<Action> actions;
    for (const auto& [id, owner] : owners.asKeyValueRange()) {
        actions.append({.kind = ActionKind::Exempt,
                        .readerId = owner.id,
                        .subject = id,
                        .reason = approval.reason,
                        .result = ActionResult::Recorded,
                        .details = details});
    }
    store::recordActions(context.store(), actions);
    spdlog::info("exemption of {}: {}", subscriptionIds.join(' ').toStdString(),
                 until ? "until " + isoText(*until).toStdString() : "ended");
}

} // namespace readerdesk::workflows
