#include "app/sandbox/bulk.h"
#include "app/sandbox/demo/demo.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {
namespace {

QStringList eventsOfKind(const workflows::ReaderReport& report, TimelineEntry::Kind kind) {
    QStringList ids;
    for (const TimelineEntry& entry : report.timeline.entries) {
        if (entry.kind == kind) {
            ids.append(entry.eventId);
        }
    }
    return ids;
}

QStringList rowsShown(const workflows::ReaderReport& report) {
    return eventsOfKind(report, TimelineEntry::Kind::Webhook);
}

} // namespace

class LookUpTest : public QObject {
    Q_OBJECT

private slots:
    void everyDemoCaseGetsItsCauseWithAndWithoutIndexes() {
        Publisher w;
        const sandbox::Demo demo = sandbox::playDemo(w);
        QSet<QString> causes;
        QHash<QString, QStringList> rowsByScan;
        for (const bool indexed : {false, true}) {
            for (const sandbox::DemoCase& each : demo.cases) {
                if (each.cause.isEmpty()) {
                    continue;
                }
                const workflows::ReaderReport report = w.lookUp(each.email, indexed ? Role::Support : Role::None);
                QCOMPARE(report.installation.indexed, indexed);
                QCOMPARE(each.email + ' ' + codeOf(report.verdict.cause), each.email + ' ' + each.cause);
                QVERIFY2(each.flag.isEmpty() ||
                             std::ranges::count(report.verdict.flags, fromCode<FlagKind>(each.flag), &Flag::kind) == 1,
                         qPrintable(each.email));
                causes.insert(each.cause);
                QCOMPARE(rowsShown(report), rowsByScan.value(each.email, rowsShown(report)));
                rowsByScan.insert(each.email, rowsShown(report));
            }
            w.setUp(true);
        }
        QCOMPARE(causes.size(), int(Cause::Unverified) + 1);
    }

    void everyIdFindsTheReaderInFewRoundTrips_data() {
        QTest::addColumn<bool>("indexed");
        QTest::newRow("scanning") << false;
        QTest::newRow("indexed") << true;
    }

    void everyIdFindsTheReaderInFewRoundTrips() {
        QFETCH(bool, indexed);
        Publisher w;
        w.stripe().setEnabledEvents({"*"});
        w.lapsed(Fate::Normal);
        const auto lapse = w.lapsed(Fate::Raise, w.reader(" Ünal@Example.test"));
        const auto charge = w.charge(lapse.reader, 3 * day);
        const auto dispute = w.dispute(charge.objectId, day);
        w.setUp(indexed);
        workflows::Session& session = w.as(Role::Support).session();
        workflows::Context(session).installation(); // As the window does when it connects
        for (const QString& query :
             {QString("mailto:Ünal@example.TEST"), lapse.reader.id.toUpper(), lapse.reader.accountId,
              lapse.reader.stripeId, lapse.subscription.id, w.stored(lapse.subscription)->id, lapse.event.id,
              charge.objectId, dispute.id, w.invoice(lapse.subscription, hour).objectId}) {
            workflows::Context context(session);
            const qint64 before = session.database.roundTrips();
            w.stripe().clearRequests();
            const workflows::ReaderReport report = workflows::openReader(context, query);
            QCOMPARE(report.facts.stored.reader.id.text(), lapse.reader.id);
            QCOMPARE(rowsShown(report).size(), 6);
            // An event or a payment must first lead to its customer, and a dispute to its charge.
            const bool isIndirect = query.contains(QRegularExpression("^(evt|ch|in)_"));
            const int most = query == dispute.id ? 5 : !isIndirect ? 3 : indexed ? 4 : 5;
            QVERIFY2(session.database.roundTrips() - before <= most, qPrintable(query));
            QVERIFY(w.stripe().requests().isEmpty());
        }
    }

    void aGuessFromAnEarlierTaskNeverStandsInForWhatIsThere() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Normal).reader;
        w.setUp();
        workflows::Session& session = w.asLogin(sandbox::Cluster::superuser).session();
        QVERIFY(workflows::Context(session).installation().ledgerReadable);
        w.db().run("drop schema readerdesk cascade");
        workflows::Context context(session);
        const workflows::ReaderReport report = workflows::openReader(context, reader.stripeId);
        QVERIFY(report.installation.schema == SchemaState::Absent);
        QCOMPARE(report.facts.stored.reader.id.text(), reader.id);
    }

    void anIdThatBillingNeverSawIsLookedUpAtStripe() {
        Publisher w;
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, day, {.fate = Fate::Lost});
        const auto invoice = w.invoice(subscription, day, Fate::Lost);
        const QString intent = w.stripe().object(w.chargeOf(invoice))["payment_intent"].toString();
        for (const QString& query : {subscription.id, subscription.created.id, invoice.objectId, w.chargeOf(invoice),
                                     intent, w.dispute(w.chargeOf(invoice), hour).id}) {
            const workflows::ReaderReport report = w.lookUp(query);
            QCOMPARE(report.facts.stored.reader.id.text(), reader.id);
            QVERIFY(!report.foundBy.isEmpty());
        }
    }

    void someoneKnownOnlyToStripeIsShownAsThat() {
        Publisher w;
        const QString customer = w.stripeCustomer("stranger@example.test");
        w.subscribe({.stripeId = customer}, day);
        for (const QString& query : {customer, QString("STRANGER@example.test")}) {
            const Thrown failure = failureOf([&] { w.lookUp(query); });
            QCOMPARE(failure.code, "no_such_reader");
            QCOMPARE(failure.details["stripe_customers"][0]["subscriptions"][0]["status"].toString(), "active");
        }
    }

    void anEqualAddressOpensAReaderAndNeverActsOnThem() {
        Publisher w;
        const auto reader = w.reader();
        const QString other = w.stripeCustomer(reader.email);
        w.subscribe(reader, day, {.fields = {{"customer", other}}});
        QCOMPARE(w.lookUp(other).verdict.customerToLink, other);
        QCOMPARE(failureOf([&] { workflows::reconcileReader(w.as(Role::Engineer), other, approved); }).code,
                 "no_such_reader");
    }

    void twoIdsOfDifferentReadersAreAmbiguous() {
        Publisher w;
        const auto reader = w.reader();
        QCOMPARE(w.lookUp(reader.email + ", " + reader.stripeId).facts.stored.reader.id.text(), reader.id);
        QCOMPARE(failureOf([&] { w.lookUp(reader.email + ", " + w.reader().stripeId); }).code, "ambiguous_reader");
    }

    void aGiftIsTheRecipientsAndNotThePayers() {
        Publisher w;
        const auto payer = w.reader();
        const auto recipient = w.reader({}, {.linked = false});
        const auto gift = w.subscribe(payer, month + day,
                                      {.fields = {{"metadata", QJsonObject{{"cafaye_customer_id", recipient.id}}}}});
        w.renew(gift);
        QCOMPARE(w.why(payer), "never_subscribed/none");
        QCOMPARE(rowsShown(w.lookUp(payer.id)).size(), 0);
        const auto own = w.subscribe(payer, day);
        QCOMPARE(w.why(recipient), "healthy/none");
        QCOMPARE(rowsShown(w.lookUp(recipient.id)).size(), 3);
        QCOMPARE(rowsShown(w.lookUp(payer.id)), QStringList{own.created.id});
    }

    void aLostStartIsFoundThroughMetadataAlone() {
        Publisher w;
        const auto reader = w.reader({}, {.linked = false});
        w.subscribe(reader, day,
                    {.fate = Fate::Lost,
                     .fields = {{"customer", w.stripeCustomer("work@example.test")},
                                {"metadata", QJsonObject{{"cafaye_customer_id", reader.id}}}}});
        QCOMPARE(w.why(reader), "event_missing/resend");
        QCOMPARE(outline(w.reconcile(reader).comparison), "grant");
    }

    void aHealthyReaderCostsFourRequests() {
        Publisher w;
        QCOMPARE(w.why(w.lapsed(Fate::Normal).reader), "healthy/none");
        QCOMPARE(w.stripe().requests().size(), 4);
    }

    void aLostChangeIsFoundOnABusyAccountWithinTheBudget() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Normal);
        const auto lost = w.changePrices(lapse.subscription, day, {"price_premium"}, Fate::Lost);
        const QJsonObject noise = w.stripe().object(w.subscribe(w.reader(), 9 * day).id);
        for (int index = 0; index < 3000; ++index) {
            w.stripe().put(
                sandbox::makeEvent("customer.subscription.updated", noise, w.unixTime(hour + index * second)));
        }
        QCOMPARE(w.lookUp(lapse.reader.id).verdict.eventsToResend, QStringList{lost.id});

        // Delivered to another endpoint and lost to ours, it cannot be told from the noise.
        w.stripe().update(lost.id, {{"pending_webhooks", 0}});
        w.stripe().clearRequests();
        const workflows::ReaderReport report = w.lookUp(lapse.reader.id);
        QCOMPARE(codeOf(report.verdict.nextStep), "reconcile");
        QVERIFY(summaryOf(report).contains("Not all of Stripe's events"));
        QVERIFY(w.stripe().requests().size() <= 25);
    }

    void theTimelineShowsLostEventsThatDidNoHarm() {
        Publisher w;
        const auto reader = w.reader();
        const auto invoice = w.invoice(w.subscribe(reader, 3 * day), 3 * day, Fate::Lost);
        const workflows::ReaderReport report = w.lookUp(reader.id, Role::None, workflows::Depth::Timeline);
        QCOMPARE(codeOf(report.verdict.cause), "healthy");
        QCOMPARE(eventsOfKind(report, TimelineEntry::Kind::MissingEvent), QStringList{invoice.id});
    }

    void theTimelineShowsLostEventsAtMomentsThatNothingNames() {
        Publisher w;
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 20 * day);
        const auto lost = w.change(subscription, 9 * day, {{"status", "past_due"}}, Fate::Lost);
        w.change(subscription, 8 * day, {{"status", "active"}});
        const auto timeline = [&] { return w.lookUp(reader.id, Role::None, workflows::Depth::Timeline); };
        QCOMPARE(eventsOfKind(timeline(), TimelineEntry::Kind::MissingEvent), QStringList{lost.id});
        w.stripe().fail("/v1/events", 403);
        QVERIFY(summaryOf(timeline()).contains("may not be shown"));
    }

    void whenEventsCannotBeListedThatIsSaidAndAskedOnce() {
        Publisher w;
        const auto reader = w.lapsed(Fate::Lost).reader;
        w.stripe().fail("/v1/events", 403);
        const QString summary = summaryOf(w.lookUp(reader.id));
        QVERIFY2(summary.contains("permission") && !summary.contains("30 days"), qPrintable(summary));
        const auto requests = w.stripe().requests();
        QCOMPARE(std::ranges::count_if(requests, [](const auto& each) { return each.path == u"/v1/events"; }), 1);
    }

    void aLostRenewalIsFoundUnderABurstOfOthers() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Lost);
        const QJsonObject noise = w.stripe().object(w.subscribe(w.reader(), 9 * day).id);
        w.stripe().update(lapse.event.id, {{"pending_webhooks", 0}});
        for (int index = 0; index < 1800; ++index) {
            w.stripe().put(
                sandbox::makeEvent("customer.subscription.updated", noise, w.unixTime(2 * day) + 1 + index / 20));
        }
        QCOMPARE(w.lookUp(lapse.reader.id).verdict.eventsToResend, QStringList{lapse.event.id});
    }

    void twoWritesOfOneInstantAreNotTakenForAnEditByHand() {
        Publisher w;
        for (int round = 0; round < 6; ++round) {
            const auto reader = w.reader();
            const auto subscription = w.subscribe(reader, 20 * day);
            for (const char* status : {"past_due", "active", "unpaid", "active"}) {
                w.change(subscription, 10 * day, {{"status", status}});
            }
            w.db().run("update outbox_events set created_at = time; update processor_webhooks set created_at = "
                       "date_trunc('second', created_at)");
            w.cancel(subscription, day, Fate::Lost);
            QCOMPARE(w.why(reader), "event_missing/resend");
        }
    }

    void aFailureThatWasTakenBackDoesNotExplainALaterLoss() {
        Publisher w;
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 200 * day, {.prices = {"price_annual"}});
        w.change(subscription, 150 * day, {{"status", "past_due"}}, Fate::Raise);
        w.change(subscription, 140 * day, {{"status", "active"}});
        w.stripe().update(subscription.id, {{"status", "past_due"}});
        QCOMPARE(w.why(reader), "drift/reconcile");
        w.change(subscription, day, {{"status", "past_due"}}, Fate::Lost);
        QCOMPARE(w.why(reader), "event_missing/resend");
    }

    void theEvidenceHasEachLostEventBehindTheDifference() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Lost);
        const auto overdue = w.change(lapse.subscription, day, {{"status", "past_due"}}, Fate::Lost);
        QCOMPARE(w.lookUp(lapse.reader.id).verdict.evidence,
                 (QStringList{overdue.id, lapse.event.id, lapse.subscription.id}));
    }

    void aStoredChargesPaymentIntentFindsTheReaderWithoutStripe() {
        Publisher w;
        const auto reader = w.reader();
        w.stripe().setEnabledEvents({"*"});
        const QString intent = w.stripe().object(w.charge(reader, day).objectId)["payment_intent"].toString();
        w.configure = [](Configuration& c) { c.stripe.key.clear(); };
        QCOMPARE(w.lookUp(intent).facts.stored.reader.id.text(), reader.id);
    }

    void aMoveToAPriceWithoutAPlanAsksForThatPlan() {
        Publisher w;
        const auto reader = w.reader();
        w.cancel(w.subscribe(reader, 20 * day), day, Fate::Lost);
        w.subscribe(reader, day, {.prices = {"price_gift"}});
        QCOMPARE(w.why(reader), "unknown_plan/add_plan");
    }

    void aLongPausedSubscriptionDoesNotExplainARecentLoss() {
        Publisher w;
        const auto reader = w.reader();
        w.subscribe(reader, 400 * day, {.prices = {"price_premium"}, .fields = {{"status", "paused"}}});
        w.cancel(w.subscribe(reader, 20 * day), day, Fate::Normal, "payment_failed");
        QCOMPARE(w.why(reader), "payment_failed/update_payment");
    }

    void aKeyThatCannotSpeakForThisReaderVerifiesNothing() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Normal);
        for (const QString& key :
             {QString(), QString("sk_test_wrong"), w.stripe().otherModeKey(), w.stripe().otherAccountKey()}) {
            w.configure = [&](Configuration& c) { c.stripe.key = key; };
            const workflows::ReaderReport report = w.lookUp(lapse.reader.id);
            QCOMPARE(codeOf(report.verdict.cause), "unverified");
            QVERIFY(report.verdict.hasAccess && !report.verdict.shouldHaveAccess);
            QVERIFY2(summaryOf(report).contains("key"), qPrintable(summaryOf(report)));
            QCOMPARE(rowsShown(report).size(), 3);
        }
    }

    void aMissingPermissionIsSaidAndTheVerdictStands() {
        Publisher w;
        w.stripe().fail("/v1/charges", 403);
        const workflows::ReaderReport report = w.lookUp(w.lapsed(Fate::Normal).reader.id);
        QCOMPARE(codeOf(report.verdict.cause), "healthy");
        QVERIFY(summaryOf(report).contains("Refunds and disputes were not checked"));
    }

    void oddPayloadsStayOnTheTimelineAndNeverFailBillingsInsert() {
        Publisher w;
        w.setUp(true);
        const auto lapse = w.lapsed(Fate::Normal);
        const auto about = [&](const QString& rest) {
            return "{\"data\": {\"object\": {\"customer\": \"" + lapse.reader.stripeId + "\"" + rest + "}}}";
        };
        const QStringList theirs = {about(", \"id\": 5, \"items\": 1, \"subscription\": []"),
                                    about(", \"x\": \"" + QString(1'100'000, 'x') + '"'),
                                    about(", \"x\": " + QString(2000, '[') + QString(2000, ']'))};
        const QStringList nobodys = {"[]", "7", "null", "{\"created\": \"soon\", \"data\": []}",
                                     "{\"data\": {\"object\": {\"id\": \"" + QString(9000, u'é') + "\"}}}"};
        for (int number = 0; const QString& payload : theirs + nobodys) {
            w.db().run(
                "insert into processor_webhooks (processor, stripe_event_id, type, payload, created_at, updated_at) "
                "values ('stripe', $1, 'customer.subscription.updated', $2::jsonb, now(), now())",
                {"evt_odd" + QString::number(++number), payload});
        }
        const workflows::ReaderReport report = w.lookUp(lapse.reader.id);
        QCOMPARE(rowsShown(report).size(), 3 + theirs.size());
        QCOMPARE(codeOf(report.verdict.cause), "healthy");
        QVERIFY(report.facts.stored.webhook("evt_odd2")->payloadProblem == PayloadProblem::TooLarge);
        QVERIFY(report.facts.stored.webhook("evt_odd3")->payloadProblem == PayloadProblem::TooDeep);
    }

    void aDeletedRowIsSeenAsAChangeOutsideBilling() {
        Publisher w;
        const auto reader = w.reader();
        w.subscribe(reader, day);
        w.db().run("delete from subscriptions");
        QCOMPARE(w.why(reader), "changed_outside_billing/reconcile");
    }

    void suggestionsTakeAFragmentLiterally() {
        Publisher w;
        w.reader("first_last@example.test");
        w.reader("firstXlast@example.test");
        QCOMPARE(workflows::suggestReaders(w.as(Role::None), "FIRST").size(), 2);
        QCOMPARE(workflows::suggestReaders(w.as(Role::None), "t_l").size(), 1);
        QCOMPARE(workflows::suggestReaders(w.as(Role::None), "%").size(), 0);
    }
};

READERDESK_TEST(LookUpTest)

} // namespace readerdesk::testing

#include "look_up_test.moc"
