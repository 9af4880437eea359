#include "models/workflows/pipeline/event_scan.h"

#include "models/core/text.h"
#include "models/stripe/long_list.h"

#include <QDeadlineTimer>

namespace readerdesk::workflows {
namespace {

/// The handler writes to the database, so it gets several pages at a time.
constexpr auto handOverInterval = 400ms;

Duration totalLength(const QList<TimeRange>& ranges) {
    Duration total{};
    for (const TimeRange& range : ranges) {
        total += range.length();
    }
    return total;
}

QList<EventDigest> digestsOfPage(const stripe::Page& page, const Vocabulary& site) {
    QList<EventDigest> events;
    for (const QJsonObject& json : page.objects) {
        const StripeEvent event = StripeEvent::fromJson(json);
        if (event.id.isEmpty() || !event.created) {
            throw Failure(FailureCode::StripeUnavailable, Tr::tr("Stripe listed an event without an id or a time."));
        }
        events.append(EventDigest::of(event, site));
    }
    return events;
}

} // namespace

void scanEvents(Context& context, const QList<TimeRange>& ranges, const ScanHandler& handle) {
    Instant began = context.now(); // By the earlier of the database's clock and Stripe's
    store::IndexedEvents unhandled;
    QDeadlineTimer nextHandOver(handOverInterval);
    const auto handOver = [&] {
        if (!unhandled.covered.isEmpty()) {
            handle(std::exchange(unhandled, {}));
        }
        nextHandOver.setRemainingTime(handOverInterval);
    };
    QList<TimeRange> done;
    qint64 count = 0;
    const auto take = [&](const stripe::Page& page, const TimeRange& whole) {
        const Instant askedAt = page.beganAt.value_or(began);
        began = std::min(began, askedAt);
        unhandled.events += digestsOfPage(page, context.vocabulary());
        unhandled.covered.append({std::max<Instant>(whole.from, askedAt - eventRetention + 1s),
                                  std::min<Instant>(whole.until, began - inFlightPeriod)});
        if (nextHandOver.hasExpired()) {
            handOver();
        }
        done = mergeRanges(done << whole);
        count += page.objects.size();
        context.report({Tr::tr("Read %Ln events from Stripe", nullptr, count),
                        100 * totalLength(done) / std::max<Duration>(totalLength(ranges), 1s), 100});
        return true;
    };
    try {
        stripe::readSideBySide(context.stripe(), {"/v1/events", {}, ranges}, take);
    } catch (const Failure&) {
        handOver();
        throw;
    }
    handOver();
}

} // namespace readerdesk::workflows
