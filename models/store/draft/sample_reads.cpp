#include "models/store/draft/sample_reads.h"

#include "models/store/postgres/sql.h"

namespace readerdesk::store {
namespace {

QString sampleStatement(const QList<Place>& places) {
    QStringList columns;
    QStringList pairs;
    for (const Place& place : places) {
        columns.append(SqlValue::identifier(place.column->name).sql());
        pairs.append('(' + QString::number(pairs.size()) + ", left(t." + columns.last() + "::text, 100))");
    }
    const SiteTable& table = *places.first().table;
    return expand(resourceText("sql/source/sample_values.sql"),
                  {{"table", SqlValue::raw(SqlValue::identifier(table.schema).sql() + '.' +
                                           SqlValue::identifier(table.name).sql())},
                   {"columns", SqlValue::raw(columns.join(", "))},
                   {"pairs", SqlValue::raw(pairs.join(", "))}});
}

} // namespace

Sample readSample(Database& database, const QList<SiteTable>& tables, const std::stop_token& stop) {
    const QList<QList<Place>> chosen = worthSampling(tables);
    QStringList statements;
    std::ranges::transform(chosen, std::back_inserter(statements), sampleStatement);
    const QList<Rows> results = statements.isEmpty() ? QList<Rows>() : database.read(statements, stop);
    Sample sample;
    for (qsizetype table = 0; table < results.size(); ++table) {
        for (const Row& row : results[table]) {
            sample[chosen[table].at(row.integer("name")).column].insert(row.text("value"), row.integer("n"));
        }
    }
    return sample;
}

} // namespace readerdesk::store
