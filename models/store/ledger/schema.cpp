#include "models/store/ledger/schema.h"

#include <QDir>

namespace readerdesk::store {
namespace {

QList<IndexStep> indexesIn(const QString& sql) {
    static const QRegularExpression statement("create index concurrently (\\w+)[^;]*");
    QList<IndexStep> indexes;
    for (const QRegularExpressionMatch& match : statement.globalMatch(sql)) {
        indexes.append({match.captured(1), match.captured()});
    }
    return indexes;
}

SqlValue billingSchema(const Store& store) {
    return SqlValue::raw(store.read("setup/billing_schema").first().text("name"));
}

} // namespace

QStringList lookupIndexNames() {
    QStringList names;
    for (const IndexStep& index : indexesIn(resourceText("sql/setup/indexes.sql"))) {
        names.append(index.name);
    }
    return names;
}

QString schemaSql(const Store& store, int installedVersion, const PinnedSettings& settings) {
    const Parameters parameters = {{"billing", billingSchema(store)},
                                   {"endpoint_id", settings.endpointId},
                                   {"livemode", settings.livemode},
                                   {"statuses", settings.rule.statuses},
                                   {"until_period_end", settings.rule.untilPeriodEnd},
                                   {"grace_minutes", settings.rule.grace.count()}};
    QStringList parts;
    for (const QString& file : QDir(":/migrations").entryList(QDir::Files, QDir::Name)) {
        if (const int version = file.section('_', 0, 0).toInt(); version > installedVersion) {
            parts.append(expand(resourceText("migrations/" + file), parameters));
            parts.append(QString("insert into readerdesk.migrations (version) values (%1);\n").arg(version));
        }
    }
    parts.append(store.statement("setup/settings_and_grants", parameters));
    return parts.join('\n');
}

QList<IndexStep> indexSteps(const Store& store) {
    const SqlValue schema = billingSchema(store);
    QHash<QString, bool> valid;
    for (const Row& row : store.read("setup/index_states", {{"indexes", lookupIndexNames()}})) {
        valid.insert(row.text("name"), row.flag("valid"));
    }
    QList<IndexStep> steps;
    for (const IndexStep& index : indexesIn(store.statement("setup/indexes", {{"billing", schema}}))) {
        if (valid.contains(index.name) && !valid[index.name]) {
            steps.append({index.name, QString("drop index concurrently %1.%2").arg(schema.sql(), index.name)});
        }
        if (!valid.value(index.name)) {
            steps.append(index);
        }
    }
    // The planner knows nothing of an indexed expression until its table is analysed.
    for (const char* table : {"customers", "processor_webhooks"}) {
        steps.append({table, QString("analyze %1.%2").arg(schema.sql(), table)});
    }
    return steps;
}

} // namespace readerdesk::store
