#include "ui/shell/history.h"

namespace readerdesk::ui {

void History::leave(const Visit& present) {
    constexpr qsizetype mostVisits = 100;
    if (!m_behind.isEmpty() && m_behind.last().showsTheSameAs(present)) {
        m_behind.removeLast();
    }
    m_behind.append(present);
    if (m_behind.size() > mostVisits) {
        m_behind.removeFirst();
    }
    m_ahead.clear();
}

std::optional<Visit> History::step(Direction direction, const Visit& present) {
    QList<Visit>& wanted = direction == Direction::Back ? m_behind : m_ahead;
    while (!wanted.isEmpty()) {
        if (Visit visit = wanted.takeLast(); !visit.showsTheSameAs(present)) {
            (direction == Direction::Back ? m_ahead : m_behind).append(present);
            return visit;
        }
    }
    return std::nullopt;
}

} // namespace readerdesk::ui
