#include "models/workflows/draft/check_source.h"

#include "models/core/parallel.h"
#include "models/core/text.h"
#include "models/store/source/common_reads.h"

namespace readerdesk::workflows {
namespace {

constexpr int sampledReaders = 200;
/// A reader with a long history, or a wrong query, must not cost hundreds of requests.
constexpr qsizetype mostIdsOfSampledReader = 5;

QList<SampledReader> readSampledReaders(const Context& context) {
    const ReaderIds ids = store::mapRows(context.store().read("source/sample_readers", {{"half", sampledReaders / 2}}),
                                         [](const store::Row& row) { return ReaderId(row.text("id")); });
    const QHash<ReaderId, Reader> readers = store::readReaders(context.store(), ids);
    const QHash<ReaderId, QList<SubscriptionRow>> rows = store::readSubscriptions(context.store(), ids);
    QList<SampledReader> sample;
    for (const ReaderId& id : ids) {
        if (readers.contains(id)) {
            sample.append({readers.value(id), rows.value(id), {}, {}, {}});
        }
    }
    return sample;
}

SampledReader withStripesWord(const stripe::Api& stripe, SampledReader sampled) {
    for (const QString& id : sampled.customerIds().mid(0, mostIdsOfSampledReader)) {
        const QList<StripeSubscription> found = stripe.subscriptionsOf(id);
        sampled.askedIds.append(id);
        sampled.subscriptions += found;
        if (found.isEmpty() && !stripe.customer(id)) {
            sampled.unknownIds.append(id);
        }
    }
    qsizetype retrieved = 0;
    for (const QString& id : sampled.subscriptionIds()) {
        if (std::ranges::count(sampled.subscriptions, id, &StripeSubscription::id) == 0) {
            if (++retrieved > mostIdsOfSampledReader) {
                continue;
            }
            if (const std::optional<StripeSubscription> found = stripe.subscription(id)) {
                sampled.subscriptions.append(*found);
            } else {
                sampled.unknownIds.append(id);
            }
        }
        sampled.askedIds.append(id);
    }
    return sampled;
}

} // namespace

SourceSample sampleSource(Context& context) {
    context.report({Tr::tr("Reading some readers…")});
    SourceSample sample{readSampledReaders(context), context.rules(), {}};
    std::atomic<qint64> done = 0;
    try {
        if (context.configuration().stripe.key.isEmpty()) {
            throw stripe::noKey();
        }
        sample.readers = mapInParallel(sample.readers, context.stop(), [&](const SampledReader& sampled) {
            context.report({Tr::tr("Asking Stripe about them…"), done++, sample.readers.size()});
            return withStripesWord(context.stripe(), sampled);
        });
    } catch (const Failure& failure) {
        if (!stripe::isStripeTrouble(failure)) {
            throw;
        }
        sample.stripeTrouble = Tr::tr("Only the site's own values were checked. %1").arg(failure.message);
    }
    return sample;
}

} // namespace readerdesk::workflows
