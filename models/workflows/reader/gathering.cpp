#include "models/workflows/reader/gathering.h"

#include "models/core/parallel.h"
#include "models/domain/repair/policy.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/workflows/reader/gaps.h"
#include "models/workflows/reader/lost_events.h"
#include "models/workflows/reader/other_customers.h"
#include "models/workflows/reader/stripe_side.h"

namespace readerdesk::workflows {
namespace {

constexpr int maxCustomersForMoney = 3;

struct Money {
    QList<StripeInvoice> invoices;
    QList<StripeCharge> charges;
    QList<Gap> gaps;
};

Money readMoney(const Context& context, QStringList customers) {
    customers = customers.mid(0, maxCustomersForMoney);
    const auto ofEach = [&](auto read) {
        return flattened(
            mapInParallel(customers, context.stop(), [&](const QString& id) { return (context.stripe().*read)(id); }));
    };
    Task charges(context.stop(), [&](const std::stop_token& /*stop*/) { return ofEach(&stripe::Api::recentCharges); });
    Money money;
    orLeaveGap(money.gaps, Gap::Subject::Invoices, [&] { money.invoices = ofEach(&stripe::Api::recentInvoices); });
    orLeaveGap(money.gaps, Gap::Subject::Charges, [&] { money.charges = charges.get(); });
    return money;
}

StripeFacts readSubscriptionsAndMoney(Context& context, const StoredFacts& stored, const QStringList& further) {
    const QStringList known = customersOf(stored);
    Task reading(context.stop(), [&](const std::stop_token& /*stop*/) { return readMoney(context, known); });
    StripeFacts found = readStripeSubscriptions(context, stored, further);
    const Money money = known.isEmpty() ? readMoney(context, found.customers) : reading.get();
    found.invoices = money.invoices;
    found.charges = money.charges;
    found.gaps = money.gaps;
    return found;
}

/// Disputed or refunded charges that no stored event names. The site may hold rows about them all the same.
QStringList unseenTroubledCharges(const ReaderFacts& facts) {
    QStringList ids;
    for (const StripeCharge& charge : facts.stripe->charges) {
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
    }
    gatherStripeSide(context, facts, gathering);
    return facts;
}

void gatherStripeSide(Context& context, ReaderFacts& facts, const Gathering& gathering) {
    const bool isLookUp = gathering.depth >= Depth::Verdict;
    requireReadersMode(context, facts.stored);
    facts.stripe = isLookUp ? readSubscriptionsAndMoney(context, facts.stored, gathering.customers)
                            : readStripeSubscriptions(context, facts.stored, gathering.customers);
    facts.rules.now = context.now();

    const bool othersMatter = needsOtherCustomers(facts.sides(), facts.rules);
    Task others(context.stop(), [&context, othersMatter, isLookUp, reader = facts.stored.reader,
                                 read = facts.stripe->customersRead](const std::stop_token& /*stop*/) {
        return othersMatter ? readOtherCustomers(context, reader, read, isLookUp) : OtherCustomers();
    });
    const auto findEvents = [&](bool harmlessToo) {
        return gathering.depth >= Depth::Causes && findLostEvents(context, facts, harmlessToo);
    };
    bool arrived = findEvents(gathering.depth == Depth::Timeline);
    if (othersMatter) {
        const OtherCustomers found = others.get();
        const qsizetype known = facts.stripe->subscriptions.size();
        sortByOwner(context, facts.stored, found.subscriptions, *facts.stripe);
        facts.stripe->gaps += found.gaps;
        facts.stripe->othersLookedFor = true;
        arrived |= facts.stripe->subscriptions.size() > known && findEvents(false);
    }
    // Nothing is written on a look-up's facts, so the site's side may be read again after Stripe's.
    if (const QStringList charges = unseenTroubledCharges(facts); isLookUp && (arrived || !charges.isEmpty())) {
        facts.stored =
            store::readStoredFacts(context.store(), context.installation(), facts.stored.reader, {.charges = charges});
    }
}

} // namespace readerdesk::workflows
