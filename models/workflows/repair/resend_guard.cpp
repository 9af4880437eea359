#include "models/workflows/repair/resend_guard.h"

#include "models/core/parallel.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/workflows/reader/gathering.h"

#include <mutex>

namespace readerdesk::workflows {
namespace {

/// Each holds a connection to the site's database.
constexpr qsizetype readersGatheredAtOnce = 4;

QHash<ReaderId, QList<ResendItem>> byAffectedReader(const QList<ResendItem>& items, const Vocabulary& vocabulary) {
    QHash<ReaderId, QList<ResendItem>> grouped;
    for (const ResendItem& item : items) {
        if (item.mayChangeAccess(vocabulary)) {
            grouped[item.reader->id].append(item);
        }
    }
    return grouped;
}

/// `items` are one reader's. If Stripe cannot be read, their subscriptions are unread, which refuses the events.
Sides gatherForResend(Context context, const QList<ResendItem>& items, const ResendPlan& plan) {
    const Reader& reader = *items.first().reader;
    Gathering gathering{.eventIds = plan.storedEventIds.value(reader.id)};
    for (const ResendItem& item : items) {
        gathering.customers.append(item.event.customerId);
        // Only an event that arrived after the look-up may tell of a new subscription under a new customer.
        if (item.assessment.loss != Loss::Nothing) {
            gathering.eventIds.reset();
        }
    }
    Sides sides{reader};
    try {
        sides = gatherFacts(context, reader.id, gathering).sides();
    } catch (const Failure& failure) {
        if (!stripe::isStripeTrouble(failure)) {
            throw;
        }
        for (const ResendItem& item : items) {
            sides.unread.insert(item.event.subscriptionId, failure.message);
        }
    }
    // No write function checks a resend, so the rows are read last: an ending may count on one that has just ended.
    sides.rows = store::readSubscriptions(context.store(), {reader.id}).value(reader.id);
    return sides;
}

} // namespace

void readResendSubjects(Context& context, QList<ResendItem>& items) {
    QStringList eventIds;
    QList<OwnerClues> clues;
    for (const ResendItem& item : std::as_const(items)) {
        eventIds.append(item.event.id);
        clues.append(cluesOf(item.event, context.vocabulary()));
    }
    const QHash<QString, store::Delivery> deliveries = store::readDeliveries(context.store(), eventIds);
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    for (ResendItem& item : items) {
        const Reader* reader = owners.ownerOf(cluesOf(item.event, context.vocabulary()));
        const auto delivery = deliveries.find(item.event.id);
        item.row = delivery != deliveries.end() ? std::optional(delivery->row) : std::nullopt;
        item.reader = reader ? std::optional(*reader) : std::nullopt;
    }
}

QHash<ReaderId, QStringList> findStoredEventIds(Context& context, const QList<ResendItem>& items) {
    const QHash<ReaderId, QList<ResendItem>> grouped = byAffectedReader(items, context.vocabulary());
    QHash<ReaderId, QStringList> subscriptions;
    for (const auto& [readerId, theirs] : grouped.asKeyValueRange()) {
        for (const ResendItem& item : theirs) {
            subscriptions[readerId].append(item.event.subscriptionId);
        }
    }
    return subscriptions.isEmpty()
               ? subscriptions
               : store::readSubscriptionEventIds(context.store(), context.installation(), subscriptions);
}

void guardResends(Context& context, QList<ResendItem>& items, const ResendPlan& plan) {
    const QList<QList<ResendItem>> groups = byAffectedReader(items, context.vocabulary()).values();
    ResendFacts facts{.rules = context.rules(), .endpoint = plan.endpoint, .mandate = {.overrulesStaff = false}};
    std::mutex keeping;
    const auto gather = [&](qsizetype index) {
        const Sides sides = gatherForResend(context, groups[index], plan);
        const std::scoped_lock lock(keeping);
        facts.readers.insert(sides.reader.id, sides);
        if (groups.size() > 1) {
            context.report({Tr::tr("Comparing each reader with Stripe"), facts.readers.size(), groups.size()});
        }
    };
    forEachInParallel(groups.size(), context.stop(), gather, readersGatheredAtOnce);
    facts.rules.now = context.now();
    assessResends(items, facts);
}

} // namespace readerdesk::workflows
