#include "models/workflows/reader/gathering.h"

#include "models/core/parallel.h"
#include "models/domain/reader/verdict.h"
#include "models/domain/repair/policy.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/workflows/reader/lost_events.h"
#include "models/workflows/reader/money.h"
#include "models/workflows/reader/other_customers.h"
#include "models/workflows/reader/stripe_side.h"
#include "models/workflows/reader/whereabouts.h"

namespace readerdesk::workflows {
namespace {

/// Adds the money of whoever of `wanted` is not among those `read`, as far as the ration goes.
void readFurtherMoney(const Context& context, StripeFacts& facts, const QStringList& wanted, QStringList& read) {
    QStringList unread = distinct(wanted);
    unread.removeIf([&](const QString& id) { return read.contains(id); });
    unread = unread.mid(0, std::max<qsizetype>(mostCustomersForMoney + 1 - read.size(), 0));
    read += unread;
    MoneyRead all{facts.money, facts.gaps};
    all.add(readMoney(context, unread));
    facts.money = all.money;
    facts.gaps = all.gaps;
}

/// The customer of the subscription that the ticket is about comes first.
QStringList payersOf(const ReaderFacts& facts) {
    const StripeSubscription* leading = leadingSubscription(facts.stripe->subscriptions, facts.rules);
    const UnlinkedCustomer* unlinked = facts.unlinkedPayer();
    return distinct(
        QStringList{leading ? leading->customerId : QString(), unlinked ? unlinked->customerId : QString()} +
        facts.stripe->customers);
}

void readOwnSubscriptions(Context& context, ReaderFacts& facts, const Gathering& gathering) {
    facts.stripe = readStripeSubscriptions(context, facts.stored, gathering.customers);
    facts.rules.now = context.now();
    facts.rules.catalogue.learnPriceNames(facts.stripe->subscriptions);
}

void adoptOthers(Context& context, ReaderFacts& facts, const OtherCustomers& found) {
    facts.rules.catalogue.learnPriceNames(found.subscriptions);
    StripeFacts& stripe = *facts.stripe;
    stripe.ties.insert(found.ties);
    sortByOwner(context, facts.stored, found.subscriptions, stripe);
    stripe.otherProducts += found.otherProducts;
    stripe.gaps += found.gaps;
}

/// Reads the other customers and the lost events side by side. `nearby` stands in where other customers do not matter
/// to the policy. Gives whether an event has arrived meanwhile.
bool gatherOthersAndEvents(Context& context, ReaderFacts& facts, Depth depth, const OtherCustomers& nearby) {
    const bool othersMatter = needsOtherCustomers(facts.sides(), facts.rules);
    Task others(context.stop(), [&context, &nearby, othersMatter, depth, reader = facts.stored.reader,
                                 mentions = facts.mentions, catalogue = facts.rules.catalogue,
                                 read = facts.stripe->customersRead](const std::stop_token& /*stop*/) {
        const bool searches = othersMatter || !mentions.isEmpty();
        return withSubscriptions(context,
                                 searches ? findOtherCustomers(context, reader, mentions, othersMatter) : nearby, read,
                                 catalogue, depth >= Depth::Verdict);
    });
    const auto findEvents = [&](bool harmlessToo) {
        return depth >= Depth::Causes && !facts.stored.historyPending && findLostEvents(context, facts, harmlessToo);
    };
    const bool arrived = findEvents(depth == Depth::Timeline);
    const qsizetype known = facts.stripe->subscriptions.size();
    adoptOthers(context, facts, others.get());
    facts.stripe->othersLookedFor = othersMatter;
    return (facts.stripe->subscriptions.size() > known && findEvents(false)) || arrived;
}

bool gatherForLookUp(Context& context, ReaderFacts& facts, const Gathering& gathering) {
    QStringList payersRead = customersOf(facts.stored).mid(0, mostCustomersForMoney);
    Task money(context.stop(),
               [&context, payersRead](const std::stop_token& /*stop*/) { return readMoney(context, payersRead); });
    Task nearby(context.stop(), [&context, reader = facts.stored.reader](const std::stop_token& /*stop*/) {
        return findOtherCustomers(context, reader, {}, false);
    });
    readOwnSubscriptions(context, facts, gathering);
    const MoneyRead first = money.get();
    facts.stripe->money = first.money;
    facts.stripe->gaps = first.gaps;
    readFurtherMoney(context, *facts.stripe, payersOf(facts), payersRead);

    Task details(context.stop(),
                 [&context, stripe = *facts.stripe, rules = facts.rules](const std::stop_token& /*stop*/) {
                     return readMoneyDetails(context, stripe, rules);
                 });
    const bool arrived = gatherOthersAndEvents(context, facts, gathering.depth, nearby.get());
    const MoneyRead detailed = details.get();
    facts.stripe->money = detailed.money;
    facts.stripe->gaps += detailed.gaps;
    readFurtherMoney(context, *facts.stripe, payersOf(facts), payersRead);
    if (const qsizetype left = distinct(payersOf(facts) + payersRead).size() - payersRead.size(); left > 0) {
        facts.stripe->gaps.append({.subject = Gap::Subject::Invoices, .count = left});
    }
    return arrived;
}

/// Disputed or refunded charges that no stored event names. The site may hold rows about them all the same.
QStringList unseenTroubledCharges(const ReaderFacts& facts) {
    QStringList ids;
    for (const StripeCharge& charge : facts.stripe->money.charges) {
        const auto namesIt = [&](const WebhookRow& row) {
            return row.event.objectId == charge.id || referencedId(row.event.object()["charge"]) == charge.id;
        };
        if ((charge.disputed || charge.refunded) && std::ranges::none_of(facts.stored.webhooks, namesIt)) {
            ids << charge.id << charge.paymentIntentId;
        }
    }
    ids.removeAll(QString());
    return ids;
}

/// Nothing is written on a look-up's facts, so the site's side may be read again after Stripe's.
void catchUpWithSite(Context& context, ReaderFacts& facts, bool eventArrived) {
    if (const QStringList charges = unseenTroubledCharges(facts); eventArrived || !charges.isEmpty()) {
        facts.stored =
            store::readStoredFacts(context.store(), context.installation(), facts.stored.reader, {.charges = charges});
    }
}

/// Whether Stripe would have been asked the same, and its answers sorted the same, with `whole` at hand.
bool stripeSideStands(const ReaderFacts& facts, const StoredFacts& whole) {
    const auto wasRead = [&](const QString& id) { return facts.stripe->customersRead.contains(id); };
    return facts.stripe->unlinked.isEmpty() && std::ranges::all_of(customersOf(whole), wasRead) &&
           facts.stored.ownCustomers() == whole.ownCustomers() &&
           std::ranges::equal(facts.stored.rows, whole.rows, {}, &SubscriptionRow::version, &SubscriptionRow::version);
}

} // namespace

ReaderFacts gatherFacts(Context& context, const ReaderId& readerId, const Gathering& gathering) {
    const Reader reader = store::readReaders(context.store(), {readerId}).value(readerId);
    if (reader.id.isEmpty()) {
        throw Failure(FailureCode::NoSuchReader, Tr::tr("The site no longer has the reader %1.").arg(readerId.text()));
    }
    ReaderFacts facts{context.rules(),
                      store::readStoredFacts(context.store(), context.installation(), reader, {gathering.eventIds})};
    if (facts.stored.linkedCustomers.removeOne(gathering.unlinking)) {
        facts.stored.withdrawnCustomers.append(gathering.unlinking);
        // A link that was written to the site is withdrawn there too.
        if (Reader& own = facts.stored.reader; facts.rules.writes.link) {
            own.furtherCustomers.removeAll(gathering.unlinking);
            own.customerId = own.customerId == gathering.unlinking ? QString() : own.customerId;
        }
    }
    gatherStripeSide(context, facts, gathering);
    return facts;
}

void gatherStripeSide(Context& context, ReaderFacts& facts, const Gathering& gathering) {
    requireReadersMode(context, facts.stored);
    if (gathering.depth < Depth::Verdict) {
        readOwnSubscriptions(context, facts, gathering);
        gatherOthersAndEvents(context, facts, gathering.depth, {});
        return;
    }
    const bool arrived = gatherForLookUp(context, facts, gathering);
    if (!facts.stored.historyPending) {
        catchUpWithSite(context, facts, arrived);
    }
}

void gatherWithHistory(Context& context, ReaderFacts& facts, const StoredFacts& whole, const Gathering& gathering) {
    const bool stands = stripeSideStands(facts, whole);
    facts.stored = whole;
    if (!stands) {
        gatherStripeSide(context, facts, gathering);
        return;
    }
    requireReadersMode(context, facts.stored);
    catchUpWithSite(context, facts, findLostEvents(context, facts, gathering.depth == Depth::Timeline));
}

} // namespace readerdesk::workflows
