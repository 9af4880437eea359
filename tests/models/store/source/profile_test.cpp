#include "models/core/files.h"
#include "models/workflows/pipeline/audit.h"
#include "models/workflows/pipeline/check_health.h"
#include "models/workflows/pipeline/parked.h"
#include "tests/support/publisher.h"

#include <QDir>

namespace readerdesk::testing {
namespace {

QString otherProfile() {
    return QFileInfo(__FILE__).dir().filePath("other_profile.toml");
}

store::SourceProfile resolved(Publisher& w, const QString& text, const QString& path = "file") {
    return store::resolveProfile({.text = text, .path = path}, w.as(Role::None).session().database, {});
}

void moveToOtherTables(Publisher& w) {
    w.db().run(R"(
        create table members as select 7::bigint as number, email as mail, processor_customer_id as payer from customers;
        create table offers as select slug as code, name as title, processor_price_id as price from plans;
        create table memberships as
            select 70::bigint as number, 7::bigint as member, processor_subscription_id as remote, slug as offer, status as state,
                   current_period_start as since, current_period_end as until, last_processor_event_at as seen
              from subscriptions join plans on plans.id = plan_id;
        create table inbox as
            select stripe_event_id as remote, type as kind, payload as body, created_at as came, error as trouble from processor_webhooks;
        create table journal (number bigint, what text, about text, cause text, at timestamptz);
        drop table subscriptions, customers, plans, processor_webhooks, outbox_events;
        grant select on all tables in schema public to onlooker)");
}

} // namespace

class ProfileTest : public QObject {
    Q_OBJECT

private slots:
    void theEngineersPagesReadAnotherSchema() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        moveToOtherTables(w);
        w.configure = [](Configuration& c) { c.profilePath = otherProfile(); };
        const ParkedQueue queue = workflows::readParkedQueue(w.as(Role::None), {});
        QCOMPARE(queue.lockedOut, 1);
        QCOMPARE(queue.groups.first().rows.first().event.id, lapse.event.id);
        QCOMPARE(workflows::browseRows(w.as(Role::None), {}).rows.size(), 3);
        QCOMPARE(workflows::runAudit(w.as(Role::None), {.length = 168h}).audit.recorded, 2);
        QCOMPARE(workflows::checkHealth(w.as(Role::None)).state, HealthState::Quiet);
    }

    void anotherSchemaIsReadWithNoCodeAndNeverRepaired() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        moveToOtherTables(w);
        w.configure = [](Configuration& c) { c.profilePath = otherProfile(); };
        for (const QString& query :
             {lapse.reader.email, lapse.reader.stripeId, lapse.subscription.id, lapse.event.id}) {
            const workflows::ReaderReport report = w.lookUp(query);
            QCOMPARE(report.facts.stored.reader.id.text(), "7");
            QCOMPARE(report.facts.stored.webhooks.size(), 3);
            QCOMPARE(codeOf(report.verdict.cause), "event_failed");
        }
        QCOMPARE(failureOf([&] { w.lookUp(lapse.reader.id); }).code, "no_such_reader");
        QCOMPARE(outline(w.reconcile({.id = "7"}).comparison), "held:no_statement");
    }

    void anotherSchemaIsRepairedByItsOwnStatements() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        moveToOtherTables(w);
        QFile reading(otherProfile());
        QFile repairing(w.folder() + "/profile.toml");
        QVERIFY(reading.open(QIODevice::ReadOnly) && repairing.open(QIODevice::WriteOnly));
        repairing.write("id_type = 'bigint'\n" + reading.readAll() + R"(
            [repair]
            lock = "select from {{schema}}.memberships where remote = {{subscription}} for update"
            update = """update {{schema}}.memberships set state = {{status}}, offer = {{plan_id}}, seen = {{marker}},
                        since = {{current_period_start}}, until = {{current_period_end}} where remote = {{subscription}}""")");
        repairing.close();
        w.configure = [&](Configuration& c) { c.profilePath = repairing.fileName(); };
        QCOMPARE(outline(workflows::reconcileReader(w.as(Role::Support), lapse.reader.email, approved).comparison),
                 "extend");
        QCOMPARE(w.db().value("select until from memberships").toDateTime(), w.periodEnd(lapse.subscription));
    }

    void aFileNeedSayOnlyWhatDiffers() {
        Publisher w;
        const store::SourceProfile builtIn = resolved(w, {});
        const auto profile =
            resolved(w, "handler = 'ours'\naccess.until_period_end = true\nignored.muted = { says = 'Muted.' }");
        QCOMPARE(profile.vocabulary.handler, "ours");
        QVERIFY(profile.access == AccessRule{.untilPeriodEnd = true});
        QCOMPARE(profile.vocabulary.ignoreReasons.size(), builtIn.vocabulary.ignoreReasons.size() + 1);
        QCOMPARE(profile.queries, builtIn.queries);
        QCOMPARE(profile.repair, builtIn.repair);
    }

    void billingsStatementsAreNotLentToOtherTables() {
        Publisher w;
        w.db().run("create view people as select * from customers; grant select on people to onlooker");
        const auto repairable = [&](const QString& from) {
            return resolved(w, "queries.readers = 'select id, email from " + from + "'").hasStatement("update");
        };
        QVERIFY(repairable(" customers"));
        QVERIFY(!repairable("people"));
        QVERIFY(!repairable("customers where email is not null"));
        w.db().run("drop view people");
        moveToOtherTables(w);
        QCOMPARE(resolved(w, store::readProfileFile(otherProfile())).vocabulary.actedOn.size(), 1);
    }

    void aFileForOneRenamedTableIsStillLaidOverBilling() {
        Publisher w;
        w.db().run("alter table customers rename to people");
        const auto profile = resolved(w, "description = 'Ours'\nqueries.readers = 'select id, email from people'");
        QCOMPARE(profile.vocabulary.handler, "billing.webhooks");
    }

    void aCopyOfTheFirstReleasesProfileStillRepairs() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        w.configure = [](Configuration& c) {
            c.profilePath = QFileInfo(otherProfile()).dir().filePath("billing-0.1.0.toml");
        };
        QCOMPARE(w.why(lapse.reader, Role::Support), "event_failed/reconcile");
        QCOMPARE(outline(w.reconcile(lapse.reader, Role::Support).comparison), "extend");
    }

    void aFaultyProfileNamesItsFault() {
        Publisher w;
        const QTemporaryDir folder;
        const auto load = [&](const QString& from, const QString& to) {
            writeFile(folder.filePath("copy.toml"),
                      ("\xEF\xBB\xBF" + store::resourceText("profiles/billing/profile.toml")
                                            .replace(from, to)
                                            .replace("\n", "\r\n")
                                            .toUtf8()));
            return resolved(w, store::readProfileFile(folder.filePath("copy.toml")), "copy.toml");
        };
        QVERIFY(load("billing.webhooks", "renamed").hasStatement("update"));
        QVERIFY(failureOf([&] { load("outbox =", "outbocks ="); }).message.contains("outbocks"));
        QVERIFY(
            failureOf([&] { load("means = \"stale\"", "means = \"old\""); }).message.contains("stale_delivery.means"));
        QVERIFY(failureOf([&] { load("[queries]", "[queries"); }).message.contains("line"));
        QCOMPARE(failureOf([&] { store::readProfileFile(folder.filePath("absent.toml")); }).code, "bad_profile");
    }
};

READERDESK_TEST(ProfileTest)

} // namespace readerdesk::testing

#include "profile_test.moc"
