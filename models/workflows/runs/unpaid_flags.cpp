#include "models/workflows/runs/unpaid_flags.h"

#include "models/core/parallel.h"
#include "models/core/text.h"
#include "models/domain/repair/comparison.h"
#include "models/store/source/common_reads.h"
#include "models/workflows/reader/whereabouts.h"
#include "models/workflows/runs/account_sample.h"
#include "models/workflows/runs/read_troubles.h"

namespace readerdesk::workflows {
namespace {

constexpr qsizetype flagsPerRead = 200;
constexpr qsizetype customersToTry = 5;

void requireAKnownCustomer(Context& context, QList<Reader> readers) {
    readers.removeIf([](const Reader& reader) { return customersAtSite(reader).isEmpty(); });
    const auto isAgainst = [&](const Reader& reader) { return testimonyOf(context, reader) == Testimony::AgainstKey; };
    // Two or three customers may simply have been made in the other mode.
    if (readers.size() >= customersToTry && std::ranges::all_of(readers.first(customersToTry), isAgainst)) {
        throw anotherAccount();
    }
}

Sides listedSides(const Context& context, Sides sides, ReadTroubles& troubles) {
    for (const QString& customerId : customersAtSite(sides.reader)) {
        try {
            sides.subscriptions += context.stripe().subscriptionsOf(customerId);
            troubles.noteSuccess();
        } catch (const Failure& failure) {
            sides.unread.insert(customerId, troubles.noteFailure(failure));
        }
    }
    sides.allListed = true;
    return sides;
}

} // namespace

UnpaidFlags checkFlags(Context& context, const ReaderIds& readerIds, bool accountKnown) {
    const Rules rules = context.rules();
    ReadTroubles troubles;
    UnpaidFlags found;
    for (qsizetype first = 0; first < readerIds.size(); first += flagsPerRead) {
        context.report({Tr::tr("Checking those who have access and no live subscription"), first, readerIds.size()});
        const ReaderIds ids = readerIds.mid(first, flagsPerRead);
        const QList<Reader> readers = store::readReaders(context.store(), ids).values();
        const auto rows = store::readSubscriptions(context.store(), ids);
        if (!std::exchange(accountKnown, true)) {
            requireAKnownCustomer(context, readers);
        }
        for (const Sides& sides : mapInParallel(readers, context.stop(), [&](const Reader& reader) {
                 return listedSides(context, {reader, rows.value(reader.id)}, troubles);
             })) {
            std::ranges::transform(sides.subscriptions, std::back_inserter(found.checked), &StripeSubscription::id);
            if (compare(sides, rules).differs()) {
                found.differing.append(sides);
            }
        }
    }
    return found;
}

} // namespace readerdesk::workflows
