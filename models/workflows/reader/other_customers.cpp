#include "models/workflows/reader/other_customers.h"

#include "models/core/parallel.h"
#include "models/workflows/reader/gaps.h"

namespace readerdesk::workflows {
namespace {

constexpr qsizetype mostCustomersInALookUp = 8;
/// One less than Stripe lists at once, so that a list which may go on counts as cut.
constexpr qsizetype mostCustomersInARepair = 99;

/// Newest first.
QStringList customersWithAddress(const Context& context, const QString& email) {
    QList<StripeCustomer> found = email.isEmpty() ? QList<StripeCustomer>() : context.stripe().customersByEmail(email);
    std::ranges::sort(found, std::greater(), &StripeCustomer::created);
    QStringList ids;
    std::ranges::transform(found, std::back_inserter(ids), &StripeCustomer::id);
    return ids;
}

QStringList customersNaming(const Context& context, const ReaderId& readerId) {
    return flattened(mapInParallel(context.vocabulary().readerMetadataKeys, context.stop(), [&](const QString& key) {
        return context.stripe().customersSubscribedWith(key, readerId.text());
    }));
}

} // namespace

OtherCustomers readOtherCustomers(const Context& context, const Reader& reader, const QStringList& read,
                                  bool rationed) {
    constexpr auto subject = Gap::Subject::OtherCustomers;
    Task withAddress(context.stop(), [&](const std::stop_token& /*stop*/) {
        return customersWithAddress(context, reader.email.trimmed());
    });
    OtherCustomers others;
    QStringList ids;
    orLeaveGap(others.gaps, subject, [&] { ids += customersNaming(context, reader.id); });
    orLeaveGap(others.gaps, subject, [&] { ids += withAddress.get(); });
    ids = distinct(ids);
    const bool listMayGoOn = ids.size() > mostCustomersInARepair;
    ids.removeIf([&](const QString& id) { return read.contains(id); });

    const qsizetype most = rationed ? mostCustomersInALookUp : mostCustomersInARepair;
    orLeaveGap(others.gaps, subject, [&] {
        others.subscriptions = flattened(mapInParallel(
            ids.mid(0, most), context.stop(), [&](const QString& id) { return context.stripe().subscriptionsOf(id); }));
    });
    if (others.gaps.isEmpty() && (listMayGoOn || ids.size() > most)) {
        others.gaps.append(
            {subject, listMayGoOn ? Tr::tr("Stripe has too many customers with this address to read.") : QString()});
    }
    return others;
}

} // namespace readerdesk::workflows
