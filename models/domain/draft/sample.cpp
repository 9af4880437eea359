#include "models/domain/draft/sample.h"

#include "models/domain/draft/clues.h"

namespace readerdesk {
namespace {

constexpr qsizetype mostSampledTables = 40;
constexpr qsizetype mostSampledColumns = 60;

bool tellsByItsValues(const SiteColumn& column) {
    const ValueKind kind = kindOf(column);
    const NameWords name(column.name);
    return column.readable && !looksSecret(column.name) &&
           (kind == ValueKind::Text || kind == ValueKind::Enum ||
            (kind == ValueKind::Integer && name.has("at|start|end|until|expire|expiry|expiration|through|created")));
}

int promiseOf(const SiteTable& table) {
    const bool namesStripe = std::ranges::any_of(
        table.columns, [](const SiteColumn& column) { return NameWords(column.name).has("stripe|subscription"); });
    return (namesStripe ? 2 : 0) + (natureOf(table) == TableNature::Other ? 0 : 3);
}

} // namespace

QList<QList<Place>> worthSampling(const QList<SiteTable>& tables) {
    QList<QList<Place>> chosen;
    for (const SiteTable& table : tables) {
        QList<Place> places;
        for (const SiteColumn& column : table.columns) {
            if (places.size() < mostSampledColumns && tellsByItsValues(column)) {
                places.append({&table, &column});
            }
        }
        if (!places.isEmpty() && natureOf(table) != TableNature::Unrelated) {
            chosen.append(places);
        }
    }
    std::ranges::stable_sort(chosen, std::greater(), [](const QList<Place>& p) { return promiseOf(*p.first().table); });
    return chosen.mid(0, mostSampledTables);
}

} // namespace readerdesk
