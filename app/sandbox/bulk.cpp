#include "app/sandbox/bulk.h"

#include "app/sandbox/resource.h"

namespace readerdesk::sandbox {
namespace {

/// Runs a statement of resources/sandbox over `count` rows, as JSON arrays of a bounded size.
void insertInBatches(World& world, const QString& statement, int count, const std::function<QJsonObject(int)>& row) {
    constexpr int batchSize = 1000;
    const QString sql = sandboxResource(statement);
    for (int first = 0; first < count; first += batchSize) {
        QJsonArray rows;
        for (int index = first; index < std::min(count, first + batchSize); ++index) {
            rows << row(index);
        }
        world.db().run(sql, {rows});
    }
    world.db().run("analyze");
}

} // namespace

QStringList addSubscribersInBulk(World& world, int count) {
    const qint64 existing = world.db().value("select count(*) from customers").toLongLong();
    const QJsonObject price = world.stripe().object("price_digital");
    QStringList ids;
    insertInBatches(world, "bulk-subscribers.sql", count, [&](int index) {
        const Ago ago = 29 * day - 28 * day * index / count;
        const QString email = QString("bulk%1@example.test").arg(existing + index);
        const QString customer = world.stripeCustomer(email);
        const qint64 start = world.unixTime(ago);
        const qint64 end = world.unixTime(ago - month);
        ids << world.stripe().put(makeSubscription(customer, {price}, start, end));
        return QJsonObject{
            {"email", email}, {"customer", customer}, {"subscription", ids.last()}, {"starts", start}, {"ends", end}};
    });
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
        insertInBatches(world, "bulk-webhooks.sql", count,
                        [&](int index) { return world.stripe().payload(ids[index]); });
    }
    return ids;
}

} // namespace readerdesk::sandbox
