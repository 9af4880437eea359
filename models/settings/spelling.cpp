#include "models/settings/spelling.h"

#include <algorithm>
#include <numeric>

namespace readerdesk {
namespace {

qsizetype editDistance(const QString& from, const QString& to) {
    QList<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype at = 1; at < row.size(); ++at) {
            const qsizetype replacing = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = std::exchange(row[at], std::min({replacing, row[at] + 1, row[at - 1] + 1}));
        }
    }
    return row.last();
}

} // namespace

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
