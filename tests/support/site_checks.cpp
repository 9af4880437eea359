#include "tests/support/site_checks.h"

#include "app/sandbox/bulk.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/lookup_indexes.h"
#include "models/store/source/reader_reads.h"

#include <QJsonDocument>

namespace readerdesk::testing {
namespace {

/// The most rows that any one step of a plan handled.
double busiestStep(const QJsonObject& plan) {
    double most =
        (plan["Actual Rows"].toDouble() + plan["Rows Removed by Filter"].toDouble()) * plan["Actual Loops"].toDouble();
    for (const QJsonValue part : plan["Plans"].toArray()) {
        most = std::max(most, busiestStep(part.toObject()));
    }
    return most;
}

} // namespace

const store::SourceProfile& profileOf(Publisher& w, const QString& login) {
    return w.asLogin(login).store().profile();
}

StoredFacts storedFactsOf(Publisher& w, const QString& query) {
    return workflows::openReader(w.as(Role::None), query).facts.stored;
}

bool readsAsGranting(Publisher& w, const QString& query) {
    const workflows::ReaderReport report = workflows::openReader(w.as(Role::None), query);
    const Rules& rules = report.facts.rules;
    return std::ranges::any_of(report.facts.stored.rows, [&](const SubscriptionRow& row) {
        return row.grants.value_or(rules.access.grants(row.state, rules.now));
    });
}

void checkReading(Publisher& w, const QString& integration, const QStringList& variants) {
    w.subscribe(w.reader(), 5 * day);
    const sandbox::Reader reader = w.reader();
    const sandbox::Subscription subscription = w.subscribe(reader, 9 * day, {.prices = {"price_premium"}});
    workflows::Context& context = w.as(Role::None);
    QCOMPARE(context.store().profile().origin.basedOn, integration);
    QCOMPARE(context.store().profile().origin.variants, variants);
    QCOMPARE(context.vocabulary().unreadable, QStringList());
    QVERIFY(!context.installation().storedModes.contains(true));

    for (const QString& query :
         {reader.email.toUpper(), reader.stripeId, subscription.id, queryFor(ReaderId(reader.id))}) {
        const StoredFacts facts = storedFactsOf(w, query);
        QCOMPARE(facts.reader.id.text(), reader.id);
        QCOMPARE(facts.ownCustomers(), QStringList{reader.stripeId});
        QCOMPARE(facts.rows.size(), 1);
        QCOMPARE(facts.rows.first().stripeId, subscription.id);
        QCOMPARE(facts.webhooks.size(), context.vocabulary().traits.log == EventLog::All ? 1 : 0);
    }
    for (const char* impossible :
         {"99999999999999999999", "3000000000", "x'y", "00000000-0000-0000-0000-000000000000"}) {
        QCOMPARE(failureOf([&] { storedFactsOf(w, queryFor(ReaderId(impossible))); }).code, "no_such_reader");
    }
    QCOMPARE(codeOf(w.lookUp(reader.email).verdict.cause), "healthy");

    sandbox::Ago ago = 8 * day;
    for (const char* status : {"past_due", "active", "unpaid", "active"}) {
        w.change(subscription, ago -= day, {{"status", status}});
        QCOMPARE(storedFactsOf(w, reader.email).rows.first().state.status, status);
        QCOMPARE(readsAsGranting(w, reader.email), w.grants(reader));
    }
    w.cancel(subscription, day);
    QVERIFY(!readsAsGranting(w, reader.email));
    QCOMPARE(outline(workflows::previewReconciliation(w.as(Role::None), reader.email).comparison), "");
}

void checkLookUpsUseIndexes(Publisher& w) {
    constexpr int crowd = 1500;
    const sandbox::Reader reader = w.reader();
    const sandbox::Subscription subscription = w.subscribe(reader, 9 * day);
    sandbox::addSubscribersInBulk(w, crowd);
    const store::Store& owner = w.asLogin(sandbox::Cluster::superuser).store();
    for (const store::IndexStep& step : store::readIndexSteps(owner)) {
        w.db().run(step.sql);
    }
    workflows::Context& context = w.as(Role::None);
    const store::Store& store = context.store();
    const Installation& installation = context.installation();
    QVERIFY(installation.indexed);
    const ReaderId id(reader.id);
    const store::Parameters parameters = {{"email", reader.email}, {"reader_ids", ReaderIds{id}}};
    for (const QString& sql :
         {store.statement("reader/by_email", parameters), store.statement("readers_by_id", parameters),
          store.statement("subscriptions_of_readers", parameters),
          store::readerWebhooksStatement(store, installation, {.id = id, .customerId = reader.stripeId}, {}),
          store::ownersStatement(store, installation, {{subscription.id, id, reader.stripeId}})}) {
        const QJsonArray plan =
            store.readTogether({"explain (analyze, format json) " + sql}).first().first().array("QUERY PLAN");
        QVERIFY2(busiestStep(plan[0]["Plan"].toObject()) < crowd / 2.0, QJsonDocument(plan).toJson().constData());
    }
}

} // namespace readerdesk::testing
