#include "models/workflows/runs/account_sample.h"

#include "models/core/text.h"
#include "models/store/source/common_reads.h"
#include "models/workflows/reader/whereabouts.h"

namespace readerdesk::workflows {
namespace {

/// So many of the site's subscriptions are tried before the key is taken for another account's.
constexpr qsizetype accountSample = 5;

} // namespace

bool seemsAnotherAccount(Context& context, const QStringList& vanished, const QStringList& untried) {
    QList<OwnerClues> unknown;
    for (const QString& id : vanished.mid(0, accountSample - 1)) {
        unknown.append({id});
    }
    bool lacksACustomer = false;
    bool sawLeftover = false;
    qsizetype denied = vanished.size();
    try {
        for (const QString& id : untried.mid(0, accountSample - unknown.size())) {
            if (context.stripe().subscription(id)) {
                return false;
            }
            unknown.append({id});
            ++denied;
        }
        const Owners owners = store::readOwners(context.store(), context.installation(), unknown);
        for (const Reader& reader : owners.readers) {
            const Testimony testimony = testimonyOf(context, reader);
            if (testimony == Testimony::ForKey) {
                return false;
            }
            sawLeftover |= testimony == Testimony::None;
            lacksACustomer |= testimony == Testimony::AgainstKey && !reader.customerId.isEmpty();
        }
    } catch (const Failure&) {
        // A run's key need not be allowed to read customers. The count then decides.
        context.throwIfCancelled();
    }
    return lacksACustomer || (!sawLeftover && denied >= accountSample);
}

Failure anotherAccount() {
    return {FailureCode::WrongAccount,
            Tr::tr("Stripe knows none of the site's subscriptions, so the key "
                   "seems to be of another Stripe account. Check the key, and with Connect, [stripe] account.")};
}

} // namespace readerdesk::workflows
