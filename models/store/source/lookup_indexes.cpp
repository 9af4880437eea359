#include "models/store/source/lookup_indexes.h"

#include "models/core/failure.h"
#include "models/core/parallel.h"
#include "models/core/text.h"

#include <QScopeGuard>

namespace readerdesk::store {
namespace {

constexpr auto lockWatchInterval = 200ms;

void waitUntilInTheWay(const Store& store, const IndexStep& step, const std::stop_token& stop) {
    const QString question = store.statement("setup/in_the_way", {{"sql", step.sql}});
    do {
        sleepFor(lockWatchInterval, stop);
    } while (!store.database().read({question}, stop).first().first().flag("waiting"));
}

} // namespace

QString readSiteSchema(const Store& store) {
    return store.read("setup/site_schema", {{"table", store.profile().tables.value(0)}}).first().text("name");
}

QList<IndexStep> readIndexSteps(const Store& store) {
    static const QRegularExpression tableName(R"(^(?:"[^"]*"|[^\s("])+)");
    const SourceProfile& profile = store.profile();
    const QString schema = readSiteSchema(store);
    QList<IndexStep> steps;
    QStringList built;
    for (const Row& row :
         store.read("fragments/index_states", {{"indexes", profile.indexes.keys()}, {"tables", profile.tables}})) {
        const QString name = row.text("name");
        if (row.flag("valid")) {
            built.append(name);
        } else {
            steps.append({name, QString("drop index concurrently %1.%2").arg(row.text("schema"), name)});
        }
    }
    QStringList tables;
    for (const auto& [name, definition] : profile.indexes.asKeyValueRange()) {
        const QString table = tableName.match(definition).captured();
        const QString prefix = table.contains('.') ? QString() : schema + '.';
        if (!built.contains(name)) {
            const QString target = store.filled(definition, {{"payload", SqlValue::raw(profile.indexedPayload)}});
            steps.append({name, QString("create index concurrently %1 on %2%3").arg(name, prefix, target)});
        }
        tables.append(prefix + table);
    }
    // The planner knows nothing of an indexed expression until its table is analysed.
    tables.removeDuplicates();
    for (const QString& table : std::as_const(tables)) {
        steps.append({table.section('.', -1), "analyze " + table});
    }
    return steps;
}

bool runGivingWay(const Store& store, const IndexStep& step) {
    std::stop_source giveWay;
    Task watch(store.stop(), [&](const std::stop_token& stop) {
        // However the watch ends, the step does not go on unwatched.
        const auto stopTheStep = qScopeGuard([&] { giveWay.request_stop(); });
        waitUntilInTheWay(store, step, stop);
    });
    try {
        store.database().runOutsideTransaction(step.sql, giveWay.get_token());
        return true;
    } catch (const Failure& failure) {
        if (failure.code == FailureCode::DatabaseTimeout) {
            throw Failure(failure.code,
                          Tr::tr("The schema is set up, but the server stopped the index %1. Through a pooler, setup "
                                 "cannot lift the server's statement_timeout: run it again on a direct connection, "
                                 "or set statement_timeout to 0 for this login.")
                              .arg(step.name));
        }
        if (failure.code != FailureCode::Cancelled) {
            throw;
        }
    }
    watch.get();
    return false;
}

} // namespace readerdesk::store
