#include "models/workflows/pipeline/event_scan.h"

#include "models/core/parallel.h"
#include "models/core/text.h"

#include <QScopeGuard>
#include <condition_variable>
#include <list>

namespace readerdesk::workflows {
namespace {

/// Enough to use all 20 requests a second when a page takes 400 ms.
constexpr int scanThreads = 8;
/// Every slice ends in a page that is partly wasted, so none is made for less than this.
constexpr int fewestPagesPerSlice = 3;

/// One thread's way through a slice, from its newest event back.
struct ScanCursor {
    Instant floor;    ///< It rises when the older part is given to other threads
    Instant readFrom; ///< Everything from here to the slice's end has been read
    MaybeInstant settledUntil;
};

class EventScan {
public:
    EventScan(Context& context, const QList<TimeRange>& ranges)
        : m_context(&context), m_began(context.now()), m_waiting(ranges) {
        for (const TimeRange& range : ranges) {
            m_totalTime += range.length();
        }
    }

    void run(const ScanHandler& handle) {
        std::list<Task<void>> workers;
        const auto endWorkers = qScopeGuard([this] { abandon({}); });
        for (int count = 0; count < scanThreads; ++count) {
            workers.emplace_back(m_context->stop(), [this](const std::stop_token& /*stop*/) { work(); });
        }
        for (bool finished = false; !finished;) {
            std::unique_lock lock(m_mutex);
            finished = m_changed.wait_for(lock, 400ms, [this] { return isOver(); });
            const store::IndexedEvents read = std::exchange(m_read, {});
            const Progress progress{Tr::tr("Read %Ln events from Stripe", nullptr, m_eventCount),
                                    100 * m_readTime / std::max<Duration>(m_totalTime, 1s), 100};
            lock.unlock();
            if (!read.events.isEmpty() || !read.covered.isEmpty()) {
                handle(read);
            }
            m_context->report(progress);
        }
        if (m_failure) {
            std::rethrow_exception(m_failure);
        }
    }

private:
    bool isOver() const { return m_busy == 0 && (m_abandoned || m_waiting.isEmpty()); }

    void abandon(const std::exception_ptr& failure) {
        const std::scoped_lock lock(m_mutex);
        if (!std::exchange(m_abandoned, true)) {
            m_failure = failure;
        }
        m_changed.notify_all();
    }

    void work() {
        std::unique_lock lock(m_mutex);
        for (;;) {
            m_changed.wait(lock, [this] { return m_abandoned || !m_waiting.isEmpty(); });
            if (m_abandoned) {
                return;
            }
            // The oldest first, since it may be about to pass out of Stripe's 30 days.
            const TimeRange slice = m_waiting.takeFirst();
            ++m_busy;
            lock.unlock();
            try {
                read(slice);
            } catch (...) {
                abandon(std::current_exception());
            }
            lock.lock();
            --m_busy;
            m_changed.notify_all();
        }
    }

    void read(const TimeRange& slice) {
        ScanCursor cursor{.floor = slice.from, .readFrom = slice.until};
        m_context->stripe().forEachPage("/v1/events", stripe::EventFilter{slice.from, slice.until}.form(),
                                        [&](const stripe::Page& page) { return take(page, cursor); });
    }

    /// False once the slice needs no further page.
    bool take(const stripe::Page& page, ScanCursor& cursor) {
        QList<EventDigest> events;
        for (const QJsonObject& json : page.objects) {
            const StripeEvent event = StripeEvent::fromJson(json);
            if (event.id.isEmpty() || !event.created) {
                throw Failure(FailureCode::StripeUnavailable,
                              Tr::tr("Stripe listed an event without an id or a time."));
            }
            events.append(EventDigest::of(event, m_context->vocabulary()));
        }
        const bool ends = !page.hasMore || (!events.isEmpty() && events.last().created < cursor.floor);
        if (!ends && events.isEmpty()) {
            throw Failure(FailureCode::StripeUnavailable, Tr::tr("Stripe's list of events broke off before its end."));
        }
        const Instant askedAt = page.beganAt.value_or(m_began);
        cursor.settledUntil = cursor.settledUntil.value_or(std::min(askedAt, m_began) - inFlightPeriod);
        // The next page can hold more events of this page's last second.
        const TimeRange done{ends ? cursor.floor : std::min(events.last().created + 1s, cursor.readFrom),
                             cursor.readFrom};
        cursor.readFrom = done.from;
        const Duration pageSpan = events.isEmpty() ? Duration() : events.first().created - events.last().created;
        events.removeIf([&](const EventDigest& event) { return event.created < cursor.floor; });

        const std::scoped_lock lock(m_mutex);
        m_read.events += events;
        m_read.covered.append(
            {std::max<Instant>(done.from, askedAt - eventRetention + 1s), std::min(done.until, *cursor.settledUntil)});
        m_eventCount += events.size();
        m_readTime += done.length();
        if (!ends) {
            ++m_fullPages;
            share(cursor, pageSpan);
        }
        return !ends && !m_abandoned;
    }

    /// Gives idle threads the older part of a slice that looks long, going by its last page.
    void share(ScanCursor& cursor, Duration pageSpan) {
        const Duration left = cursor.readFrom - 1s - cursor.floor;
        const qint64 pagesLeft = left / std::max<Duration>(pageSpan, 1s);
        // A burst makes a quiet slice look long, so splitting has to be earned by full pages.
        const qint64 earned = std::min(2 * m_fullPages, scanThreads + m_fullPages / 4) - m_splits;
        const qint64 idle = scanThreads - m_busy - m_waiting.size();
        const qint64 splits = std::min({idle, earned, pagesLeft / fewestPagesPerSlice - 1});
        if (splits <= 0) {
            return;
        }
        const auto length = std::chrono::floor<std::chrono::seconds>(left / (splits + 1));
        for (qint64 count = 0; count < splits; ++count) {
            m_waiting.append({cursor.floor, cursor.floor + length});
            cursor.floor += length;
        }
        m_splits += splits;
        m_changed.notify_all();
    }

    Context* m_context;
    Instant m_began;
    Duration m_totalTime{};

    std::mutex m_mutex;
    std::condition_variable m_changed;
    QList<TimeRange> m_waiting;
    int m_busy = 0;
    bool m_abandoned = false;
    std::exception_ptr m_failure;
    store::IndexedEvents m_read;
    qint64 m_eventCount = 0;
    qint64 m_fullPages = 0;
    qint64 m_splits = 0;
    Duration m_readTime{};
};

} // namespace

void scanEvents(Context& context, const QList<TimeRange>& ranges, const ScanHandler& handle) {
    EventScan(context, ranges).run(handle);
}

} // namespace readerdesk::workflows
