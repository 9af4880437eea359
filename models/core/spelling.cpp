#include "models/core/spelling.h"

#include <algorithm>
#include <numeric>

namespace readerdesk {

qsizetype editDistance(const QString& from, const QString& to) {
    QList<qsizetype> twoAbove;
    QList<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (qsizetype read = 1; read <= from.size(); ++read) {
        const QList<qsizetype> above = row;
        row[0] = read;
        for (qsizetype at = 1; at < row.size(); ++at) {
            row[at] =
                std::min({above[at - 1] + (from[read - 1] == to[at - 1] ? 0 : 1), above[at] + 1, row[at - 1] + 1});
            if (read > 1 && at > 1 && from[read - 1] == to[at - 2] && from[read - 2] == to[at - 1]) {
                row[at] = std::min(row[at], twoAbove[at - 2] + 1);
            }
        }
        twoAbove = above;
    }
    return row.last();
}

QString closestSpelling(const QString& typed, const QStringList& known) {
    const QString folded = typed.toLower();
    QString closest;
    qsizetype least = std::clamp<qsizetype>(typed.size() / 3, 2, 3) + 1;
    for (const QString& candidate : known) {
        const bool abbreviated = folded.size() > 2 && candidate.startsWith(folded, Qt::CaseInsensitive);
        const qsizetype distance = abbreviated ? 1 : editDistance(folded, candidate.toLower());
        if (distance < least) {
            least = distance;
            closest = candidate;
        }
    }
    return closest;
}

} // namespace readerdesk
