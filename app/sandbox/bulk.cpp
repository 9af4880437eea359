#include "app/sandbox/bulk.h"

namespace readerdesk::sandbox {
namespace {

/// Runs a statement over `count` rows, as JSON arrays of a bounded size.
void insertInBatches(World& world, const QString& sql, int count, const std::function<QJsonObject(int)>& row) {
    constexpr int batchSize = 1000;
    // The site's functions are planned while its tables are still small.
    world.db().run("set enable_seqscan = off; set jit = off");
    for (int first = 0; first < count; first += batchSize) {
        QJsonArray rows;
        for (int index = first; index < std::min(count, first + batchSize); ++index) {
            rows << row(index);
        }
        world.db().run(sql, {rows});
    }
    world.db().run("reset enable_seqscan; reset jit; analyze");
}

} // namespace

QStringList addSubscribersInBulk(World& world, int count) {
    const qsizetype existing = world.stripe().objects("customer").size();
    const QJsonObject price = world.stripe().object("price_digital");
    const QStringList& indexes = world.site().bulkIndexes;
    for (qsizetype index = 0; index < indexes.size(); ++index) {
        world.db().run(QString("create index bulk_%1 on %2").arg(index).arg(indexes[index]));
    }
    QStringList ids;
    const QString sql =
        "select count(sandbox.enrol(r -> 'customer', r -> 'subscription')) from jsonb_array_elements($1) r";
    insertInBatches(world, sql, count, [&](int index) {
        const Ago ago = 29 * day - 28 * day * index / count;
        const QString customer = world.stripeCustomer(QString("bulk%1@example.test").arg(existing + index));
        ids << world.stripe().put(
            makeSubscription(customer, {price}, world.unixTime(ago), world.unixTime(ago - month)));
        // Billing keeps no whole objects, and the short forms are much quicker.
        const auto read = world.site().isBilling() ? &StripeSimulator::object : &StripeSimulator::rendered;
        return QJsonObject{{"customer", (world.stripe().*read)(customer)},
                           {"subscription", (world.stripe().*read)(ids.last())}};
    });
    for (qsizetype index = 0; index < indexes.size(); ++index) {
        world.db().run(QString("drop index bulk_%1").arg(index));
    }
    return ids;
}

QStringList addEventsInBulk(World& world, const QStringList& subscriptions, int count, Ago oldest, Ago newest,
                            bool recorded) {
    QStringList ids;
    for (int index = 0; index < count; ++index) {
        const qint64 time = world.unixTime(oldest - (oldest - newest) * index / count);
        const QJsonObject subscription = world.stripe().object(subscriptions[index % subscriptions.size()]);
        ids << world.stripe().put(makeEvent("invoice.paid", makeInvoice(subscription, time, true), time));
    }
    if (recorded) {
        insertInBatches(
            world, "select count(sandbox.record(e, sandbox.time(e, 'created') + '2s')) from jsonb_array_elements($1) e",
            count, [&](int index) { return world.stripe().payload(ids[index]); });
    }
    return ids;
}

} // namespace readerdesk::sandbox
