#pragma once

#include "ui/widgets/place.h"

#include <optional>

namespace readerdesk::ui {

/// A page as it was left.
struct Visit {
    int row = 0;
    QString subject;
    Place place;

    bool showsTheSameAs(const Visit& other) const {
        return row == other.row && subject == other.subject && (!subject.isEmpty() || place.tabs == other.place.tabs);
    }
};

enum class Direction { Back, Forward };

/// Where Back and Forward lead. It is kept in memory only, since it names readers.
class History {
public:
    /// For somewhere new, so nothing lies ahead any more.
    void leave(const Visit& present);
    bool leads(Direction direction) const { return !(direction == Direction::Back ? m_behind : m_ahead).isEmpty(); }
    /// The nearest visit that shows something else than `present`.
    std::optional<Visit> step(Direction direction, const Visit& present);

private:
    QList<Visit> m_behind; ///< The nearest last, in both
    QList<Visit> m_ahead;
};

} // namespace readerdesk::ui
