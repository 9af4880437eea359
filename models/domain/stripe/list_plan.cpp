#include "models/domain/stripe/list_plan.h"

#include <algorithm>

namespace readerdesk {
namespace {

/// Every slice ends in a page that is partly wasted, so none is made for less than this.
constexpr qint64 fewestPagesPerSlice = 3;

} // namespace

ListPlan::ListPlan(const QList<TimeRange>& ranges) {
    for (const TimeRange& range : ranges) {
        m_waiting.append({range, {}});
    }
}

std::optional<ListSlice> ListPlan::next() {
    if (m_waiting.isEmpty() || m_asked == mostAtOnce) {
        return std::nullopt;
    }
    ++m_asked;
    return m_waiting.takeFirst();
}

TimeRange ListPlan::note(const ListSlice& slice, const std::optional<FullPage>& page) {
    --m_asked;
    if (!page) {
        return slice.created;
    }
    ++m_fullPages;
    ListSlice rest{slice.created, page->lastId};
    for (const Instant cut : cutsBelow(*page, slice.created.from)) {
        m_waiting.append({{cut, rest.created.until}, rest.after});
        rest = {{slice.created.from, cut}, {}};
        ++m_cuts;
    }
    m_waiting.append(rest);
    // The next page can hold more of this page's last second.
    return {page->oldest + 1s, slice.created.until};
}

/// Newest first.
QList<Instant> ListPlan::cutsBelow(const FullPage& page, Instant floor) const {
    // A burst makes a quiet time look busy, and reads are rationed, so cuts have to be earned by full pages.
    const qint64 earned = std::min(2 * m_fullPages, mostAtOnce + m_fullPages / 4) - m_cuts;
    qint64 count = std::min<qint64>(earned, mostAtOnce - m_asked - m_waiting.size() - 1);
    const Duration left = page.oldest - std::max(floor, fromUnix(0));
    if (count <= 0 || left <= 0s) {
        return {};
    }
    QList<Instant> cuts;
    // No filter divides a second, so a crowded one gets a slice of its own and holds up nothing else.
    if (page.newest == page.oldest) {
        cuts.append(page.oldest);
        --count;
    }
    const Duration pageSpan = std::max<Duration>(page.newest - page.oldest, 1s);
    count = std::min<qint64>(count, left / pageSpan / fewestPagesPerSlice - 1);
    // One page's density is trusted only so far. The last slice takes all that is older, and finds its own.
    const Duration trusted = pageSpan * std::max(fewestPagesPerSlice, m_fullPages / 4);
    for (qint64 number = 1; number <= count; ++number) {
        const Duration length = std::min<Duration>(left / (count + 1), trusted);
        cuts.append(page.oldest - number * std::chrono::floor<std::chrono::seconds>(length));
    }
    return cuts;
}

} // namespace readerdesk
