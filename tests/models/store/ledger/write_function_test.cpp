#include "tests/support/publisher.h"

#include <QFile>

// Our SQL functions, called by hand as anyone who holds a role could call them.
namespace readerdesk::testing {

class ByHand : public Publisher {
public:
    ByHand() { setUp(); }

    QString call(Role role, const QString& function, const QJsonObject& request) {
        workflows::Session session(configurationFor(login(role)));
        return failureOf([&] { workflows::Context(session).store().call(function, request); }).code;
    }

    QString planId(const QString& price) {
        return db().value("select id from plans where processor_price_id = $1", {price}).toString();
    }

    QString in(sandbox::Ago length) { return isoText(fromDateTime(at(-length))); }

    /// `fields` over the row as it stands or, without one, over a month of Digital.
    QJsonObject change(const QString& subscription, const QVariantMap& fields,
                       const QString& reasonCode = "renewed_at_stripe") {
        const QVariantMap row = db().row("select xmin::text as version, readerdesk.state_of(to_jsonb(s)) as state from "
                                         "subscriptions s where processor_subscription_id = $1",
                                         {subscription});
        QVariantMap after = row.isEmpty() ? QVariantMap{{"status", "active"},
                                                        {"plan_id", planId("price_digital")},
                                                        {"current_period_end", in(month)},
                                                        {"cancel_at_period_end", false}}
                                          : row["state"].toMap();
        after.insert(fields);
        return {{"subscription", subscription},
                {"version", QJsonValue::fromVariant(row["version"])},
                {"reason_code", reasonCode},
                {"after", QJsonObject::fromVariantMap(after)}};
    }

    QString write(Role role, const sandbox::Reader& reader, const QJsonArray& changes, QJsonObject request = {}) {
        request["reader_id"] = reader.id;
        request["reason"] = "by hand";
        request["changes"] = changes;
        return call(role, "apply_repairs", request);
    }

    QString record(const QString& kind, const QString& subject, const QJsonValue& details) {
        const QJsonObject action{{"kind", kind}, {"subject", subject}, {"reason", "by hand"}, {"details", details}};
        return call(Role::Engineer, "record_actions", {{"actions", QJsonArray{action}}});
    }

    QString link(const sandbox::Reader& reader, const QString& customer, bool linked = true) {
        return call(Role::Engineer, "record_link",
                    {{"reader_id", reader.id}, {"customer_id", customer}, {"linked", linked}, {"reason", "by hand"}});
    }

    QString beginRun() {
        const QJsonObject run{{"scope", "all"}, {"reason", "by hand"}, {"lease_seconds", 300}};
        return as(Role::Engineer).store().call("begin_run", run)["run_id"].toString();
    }

    QString finishRun(const QString& run, const QJsonValue& held) {
        return call(
            Role::Engineer, "finish_run",
            {{"run_id", run}, {"complete", true}, {"checked", 1}, {"requests", 1}, {"result", "held"}, {"held", held}});
    }

    void useProfile(const QByteArray& text) {
        const QString path = folder() + "/profile.toml";
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(text) == text.size());
        file.close();
        configure = [path](Configuration& c) { c.profilePath = path; };
        setUp();
    }

    QString kinds() { return db().column("select kind from readerdesk.entitlement_changes order by id").join(", "); }
};

const QVariantMap canceledFields = {{"status", "canceled"}};

class WriteFunctionTest : public QObject {
    Q_OBJECT

private slots:
    void onlyARowThatGivesAccessNowCanBeRevoked() {
        ByHand w;
        w.db().run("update readerdesk.settings set grace_minutes = 4320, statuses = '{active,past_due}'");
        struct Case {
            const char *fromStatus, *fromPrice;
            int fromDays;
            const char *toStatus, *toPrice;
            int toDays;
            const char* kind;
        };
        const auto state = [&](const char* status, const char* price, int days) {
            return QJsonObject{{"status", status},
                               {"plan_id", w.planId(QString("price_") + price)},
                               {"current_period_end", w.in(days * day)}};
        };
        for (const Case& each : {Case{"active", "premium", 9, "active", "digital", 40, "revoke"},
                                 {"active", "premium", -2, "active", "digital", 28, "revoke"},
                                 {"active", "premium", -4, "active", "digital", 26, "extend"},
                                 {"active", "digital", -2, "canceled", "digital", -2, "revoke"},
                                 {"active", "digital", -4, "canceled", "digital", 26, "correct"},
                                 {"active", "digital", 9, "active", "digital", 8, "revoke"},
                                 {"active", "digital", -4, "active", "digital", -5, "correct"},
                                 {"active", "digital", 9, "unpaid", "digital", 9, "revoke"},
                                 {"active", "digital", 9, "past_due", "premium", 9, "correct"},
                                 {"unpaid", "premium", 9, "active", "digital", 8, "grant"},
                                 {"unpaid", "digital", 9, "canceled", "digital", 9, "correct"}}) {
            QCOMPARE(w.db().value("select readerdesk.classify_change($1, $2)",
                                  {state(each.fromStatus, each.fromPrice, each.fromDays),
                                   state(each.toStatus, each.toPrice, each.toDays)}),
                     each.kind);
        }
    }

    void supportCannotGrantForEver() {
        ByHand w;
        const auto lapse = w.lapsed(Fate::Lost);
        const auto until = [&](Role role, const QString& subscription, const QVariant& end) {
            const QVariantMap fields{{"current_period_end", end}, {"plan_id", w.planId("price_premium")}};
            return w.write(role, lapse.reader, {w.change(subscription, fields)});
        };
        for (const QString& subscription : {lapse.subscription.id, QString("sub_invented")}) {
            QCOMPARE(until(Role::Support, subscription, {}), "needs_engineer");
            QCOMPARE(until(Role::Support, subscription, w.in(4 * sandbox::year)), "needs_engineer");
            for (const char* unreadable : {"infinity", "-infinity", "200000-01-01T00:00:00Z"}) {
                QCOMPARE(until(Role::Engineer, subscription, unreadable), "bad_request");
            }
        }
        QCOMPARE(until(Role::Support, lapse.subscription.id, w.in(3 * sandbox::year)), "none");
        QCOMPARE(w.kinds(), "extend");
    }

    void supportCorrectsARowWhosePeriodTheSiteLeftNull() {
        ByHand w;
        const auto lapse = w.lapsed(Fate::Normal);
        w.db().run("update subscriptions set current_period_end = null");
        QCOMPARE(w.write(Role::Support, lapse.reader, {w.change(lapse.subscription.id, {{"status", "past_due"}})}),
                 "none");
    }

    void onlyAnEngineerMakesOrRevivesARowThatGivesNoAccess() {
        ByHand w;
        const auto reader = w.reader();
        const QJsonObject overdue = w.change("sub_overdue", {{"current_period_end", w.in(-day)}});
        QCOMPARE(w.write(Role::Support, reader, {overdue}), "needs_engineer");
        QCOMPARE(w.write(Role::Engineer, reader, {overdue}), "none");
        w.db().run("update subscriptions set status = 'canceled'");
        QCOMPARE(w.write(Role::Support, reader, {w.change("sub_overdue", {{"status", "active"}})}), "needs_engineer");
    }

    void supportCancelsAnOverdueRowOnlyForItsSuccessor() {
        ByHand w;
        const auto lapse = w.lapsed(Fate::Lost);
        const QJsonObject ending = w.change(lapse.subscription.id, canceledFields);
        const QJsonObject otherPlan = w.change("sub_next", {{"plan_id", w.planId("price_premium")}});
        QCOMPARE(w.write(Role::Support, lapse.reader, {ending}), "needs_engineer");
        QCOMPARE(w.write(Role::Support, lapse.reader, {ending, otherPlan}), "needs_engineer");
        QCOMPARE(w.write(Role::Support, lapse.reader, {w.change("sub_next", {}), ending}), "changed_meanwhile");
        QCOMPARE(w.count("readerdesk.actions"), 0);
        QCOMPARE(w.write(Role::Support, lapse.reader, {ending, w.change("sub_next", {})}), "none");
        QCOMPARE(w.kinds(), "correct, grant");
    }

    void supportCannotClearAHoldOrBlindTheAudit() {
        ByHand w;
        const auto reader = w.reader();
        const QJsonObject hold{
            {"subscription", "sub_held"}, {"reader_id", reader.id}, {"reason_code", "unknown_plan"}, {"message", "x"}};
        QCOMPARE(w.finishRun(w.beginRun(), QJsonArray{hold}), "none");
        QCOMPARE(w.write(Role::Support, reader, {}), "none");
        QCOMPARE(w.write(Role::Engineer, reader, {}, {{"held", QJsonArray{hold}}}), "none");
        QCOMPARE(w.count("readerdesk.open_holds"), 1);
        QCOMPARE(w.write(Role::Engineer, reader, {}), "none");
        QCOMPARE(w.count("readerdesk.open_holds"), 0);
        QCOMPARE(w.call(Role::Support, "index_events", {{"endpoint_id", "we_billing"}, {"livemode", false}}),
                 "needs_engineer");
    }

    void anExemptionHoldsWhoeverTheReaderWasAndWheneverItWasMade() {
        ByHand w;
        const auto lapse = w.lapsed(Fate::Normal);
        const QString run = w.beginRun();
        const QJsonObject ending = w.change(lapse.subscription.id, canceledFields);
        QCOMPARE(w.record("exempt", lapse.subscription.id, QJsonObject{{"until", w.in(day)}}), "none");
        QCOMPARE(w.write(Role::Engineer, lapse.reader, {ending}, {{"run_id", run}}), "exempt");
        QCOMPARE(w.write(Role::Engineer, lapse.reader, {ending}), "exempt");
        QCOMPARE(w.record("exempt", lapse.subscription.id, QJsonObject{{"until", w.in(-day)}}), "none");
        QCOMPARE(w.write(Role::Engineer, lapse.reader, {ending}, {{"run_id", run}}), "none");
    }

    void anUnlinkEndsWhatWeMadeAndFreesItForItsOwner() {
        ByHand w;
        const auto wrong = w.reader();
        const auto right = w.reader();
        const auto own = w.subscribe(wrong, day, {.prices = {"price_premium"}});
        const QJsonObject unlink{{"unlink", "cus_second"}};
        const QJsonObject claim = w.change("sub_linked", {});
        QCOMPARE(w.write(Role::Engineer, wrong, {}, unlink), "not_a_link");
        QCOMPARE(w.link(wrong, "cus_second"), "none");
        QCOMPARE(w.write(Role::Support, wrong, {claim}), "none");
        QCOMPARE(w.record("exempt", "sub_linked", QJsonObject{{"until", w.in(day)}}), "none");

        const QJsonObject ending = w.change("sub_linked", canceledFields, "link_withdrawn");
        QCOMPARE(w.write(Role::Support, right, {claim}), "changed_meanwhile");
        QCOMPARE(w.write(Role::Engineer, wrong, {ending}), "bad_request");
        QCOMPARE(w.write(Role::Support, wrong, {ending}, unlink), "needs_engineer");
        QCOMPARE(w.write(Role::Engineer, wrong, {w.change(own.id, canceledFields, "link_withdrawn")}, unlink),
                 "bad_request");
        QCOMPARE(w.count("readerdesk.links"), 1);

        QCOMPARE(w.write(Role::Engineer, wrong, {ending}, unlink), "none");
        QCOMPARE(w.count("readerdesk.links"), 0);
        QCOMPARE(sandbox::Database(w.databaseUrl(w.login(Role::Support)))
                     .value("select subscription_id || reader_id from readerdesk.freed_subscriptions"),
                 "sub_linked" + wrong.id);
        QCOMPARE(w.write(Role::Support, right, {claim}), "none");
        QCOMPARE(w.db().value("select concat(customer_id, account_id, status) from subscriptions where "
                              "processor_subscription_id = 'sub_linked'"),
                 right.id + right.accountId + "active");
        QCOMPARE(w.count("readerdesk.freed_subscriptions"), 0);
        QCOMPARE(w.kinds(), "grant, revoke, grant");
    }

    void aLinkThatWasWithdrawnBeforeCanStillBeEnded() {
        ByHand w;
        const auto reader = w.reader();
        w.link(reader, "cus_second");
        w.write(Role::Engineer, reader, {w.change("sub_linked", {})});
        QCOMPARE(w.link(reader, "cus_second", false), "none");
        QCOMPARE(w.write(Role::Engineer, reader, {w.change("sub_linked", canceledFields, "link_withdrawn")},
                         {{"unlink", "cus_second"}}),
                 "none");
        QCOMPARE(w.count("readerdesk.link_entries"), 2);
        QCOMPARE(w.count("readerdesk.freed_subscriptions"), 1);
    }

    void aRowThatMerelyEndedIsNotMoved() {
        ByHand w;
        const auto reader = w.reader();
        const QJsonObject claim = w.change("sub_ended", {});
        w.write(Role::Engineer, reader, {claim});
        QCOMPARE(w.write(Role::Engineer, reader, {w.change("sub_ended", canceledFields)}), "none");
        QCOMPARE(w.write(Role::Engineer, w.reader(), {claim}), "changed_meanwhile");
    }

    void aStatementThatBreaksItsPromiseIsRolledBack_data() {
        QTest::addColumn<QByteArray>("rest");
        const QByteArray thisRow = " where processor_subscription_id = {{subscription}}";
        const QByteArray period = "current_period_end = {{current_period_end}}";
        QTest::newRow("forgets the period") << "status = {{status}}" + thisRow;
        QTest::newRow("every row") << period;
        QTest::newRow("no row") << period + " where false";
        QTest::newRow("another's row") << period + " where processor_subscription_id <> {{subscription}}";
        QTest::newRow("hands it over") << period +
                                              ", customer_id = (select id from {{schema}}.customers where id <> "
                                              "{{reader_id}})" +
                                              thisRow;
    }

    void aStatementThatBreaksItsPromiseIsRolledBack() {
        QFETCH(const QByteArray, rest);
        ByHand w;
        const auto lapse = w.lapsed(Fate::Lost);
        w.lapsed(Fate::Lost);
        w.useProfile("repair.update = 'update {{schema}}.subscriptions set " + rest + "'");
        const QString before = w.fingerprint("subscriptions");
        QCOMPARE(w.write(Role::Support, lapse.reader,
                         {w.change(lapse.subscription.id, {{"current_period_end", w.in(month)}})}),
                 "access_not_as_promised");
        QCOMPARE(w.fingerprint("subscriptions"), before);
        QCOMPARE(w.count("readerdesk.actions"), 0);
    }

    void aCallersTextStaysAValue() {
        ByHand w;
        const auto lapse = w.lapsed(Fate::Normal);
        const QString odd = "o'dd {{plan_id}} %s \\";
        w.db().run("update subscriptions set processor_subscription_id = $1", {odd});
        QCOMPARE(w.write(Role::Support, lapse.reader, {w.change(odd, {{"status", "past_due"}})}), "none");
        QCOMPARE(w.db().value("select status from subscriptions"), "past_due");
        QCOMPARE(w.write(Role::Support, {.id = odd}, {}), "no_such_reader");
    }

    void aStatementThatNoLongerFitsIsNamed() {
        ByHand w;
        const auto lapse = w.lapsed(Fate::Lost);
        w.login(Role::Support);
        w.db().run("alter table subscriptions rename created_at to made_at");
        const QJsonObject claim = w.change("sub_new", {{"plan_id", w.planId("price_premium")}});
        const Thrown thrown = failureOf([&] {
            w.as(Role::Support)
                .store()
                .call("apply_repairs",
                      {{"reader_id", lapse.reader.id}, {"reason", "x"}, {"changes", QJsonArray{claim}}});
        });
        QCOMPARE(thrown.code, "not_set_up");
        QVERIFY2(thrown.message.contains("repair.insert"), qPrintable(thrown.message));
    }

    void malformedDetailsAreRefused() {
        ByHand w;
        const auto reader = w.reader();
        const QString run = w.beginRun();
        for (const QJsonValue& held : {QJsonValue("all"), QJsonValue(QJsonObject()), QJsonValue(QJsonArray{7}),
                                       QJsonValue(QJsonArray{QJsonObject{{"subscription", "sub_1"}}}),
                                       QJsonValue(QJsonArray{QJsonObject{{"reason_code", "exempt"}}})}) {
            QCOMPARE(w.write(Role::Support, reader, {}, {{"held", held}}), "bad_request");
            QCOMPARE(w.finishRun(run, held), "bad_request");
        }
        for (const char* until : {"soon", "tomorrow", "infinity", "2030-13-45T00:00:00Z"}) {
            QCOMPARE(w.record("exempt", "sub_1", QJsonObject{{"until", until}}), "bad_request");
        }
        QCOMPARE(w.record("acknowledge", "sub_1", QJsonArray()), "bad_request");
        QCOMPARE(w.record("resolve", {}, QJsonObject()), "bad_request");
        QCOMPARE(w.write(Role::Support, reader, {}, {{"checked", -1}}), "bad_request");
        QCOMPARE(w.write(Role::Support, reader, {w.change("../v1/customers", {})}), "bad_request");
        QCOMPARE(w.call(Role::Engineer, "begin_run", {{"scope", "some"}, {"reason", "x"}}), "bad_request");
        QCOMPARE(w.finishRun(run, QJsonArray()), "none");
    }

    void aMalformedExemptionInTheLedgerIsPassedOver() {
        ByHand w;
        w.record("exempt", "sub_1", QJsonObject{{"until", w.in(day)}});
        w.db().run(R"(insert into readerdesk.actions (kind, subject, reason, details)
                      values ('exempt', 'sub_1', 'x', '{"until": "2030-13-45T00:00:00Z"}'), ('exempt', 'sub_2', 'x', '[]'))");
        QCOMPARE(sandbox::Database(w.databaseUrl(w.login(Role::Support)))
                     .column("select subscription_id from readerdesk.exemptions"),
                 QStringList{"sub_1"});
    }
};

READERDESK_TEST(WriteFunctionTest)

} // namespace readerdesk::testing

#include "write_function_test.moc"
