#pragma once

#include "models/core/time_range.h"

#include <QString>
#include <optional>

namespace readerdesk {

/// As the bounds of `created`, it leaves both sides open.
constexpr TimeRange allTime{Instant::min(), Instant::max()};

/// One request's place in a list of Stripe's, which runs from the newest object to the oldest.
struct ListSlice {
    TimeRange created; ///< In whole seconds
    QString after;     ///< The id to start after, if any

    bool operator==(const ListSlice&) const = default;
};

/// What a page that has more behind it tells of its slice.
struct FullPage {
    Instant newest;
    Instant oldest;
    QString lastId;
};

/// Which pages of a list to ask for side by side. Its slices never overlap and leave no gap, so each object comes once.
class ListPlan {
public:
    /// Nearly all of 20 requests a second when a page takes one.
    static constexpr qint64 mostAtOnce = 16;

    /// The ranges must not overlap.
    explicit ListPlan(const QList<TimeRange>& ranges);

    /// Nothing if all that can be asked for now has been.
    std::optional<ListSlice> next();
    /// Takes the answer for a slice: nothing if it was the last page. Gives the times of it that are now wholly read.
    TimeRange note(const ListSlice& slice, const std::optional<FullPage>& page);

private:
    QList<Instant> cutsBelow(const FullPage& page, Instant floor) const;

    QList<ListSlice> m_waiting;
    qint64 m_asked = 0;
    qint64 m_fullPages = 0;
    qint64 m_cuts = 0;
};

} // namespace readerdesk
