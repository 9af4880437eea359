#include "app/sandbox/bulk.h"
#include "models/wording/runs/run_text.h"
#include "tests/models/workflows/runs/runs.h"

namespace readerdesk::testing {

/// What a run finds, and what it costs.
class RunTest : public QObject {
    Q_OBJECT

    static void addScopes() {
        QTest::addColumn<bool>("all");
        QTest::newRow("recent") << false;
        QTest::newRow("all") << true;
    }

    static RunScope fetchedScope() {
        QFETCH(bool, all);
        return all ? RunScope::All : RunScope::Recent;
    }

private slots:
    void eachChangeIsGivenItsCause_data() { addScopes(); }
    void eachChangeIsGivenItsCause() {
        Publisher world;
        QMap<QString, QString> expected;
        for (const auto& [fate, cause] : {std::pair{Fate::Lost, "event_missing"},
                                          {Fate::Crash, "event_unprocessed"},
                                          {Fate::Raise, "event_failed"},
                                          {Fate::Swallow, "event_no_effect"}}) {
            expected[world.lapsed(fate).subscription.id] = cause;
        }
        expected[world.subscribe(world.reader(), day, {.fate = Fate::Lost}).id] = "event_missing";
        const QString edited = world.lapsed(Fate::Normal).subscription.id;
        world.db().run("update subscriptions set current_period_end = current_period_start "
                       "where processor_subscription_id = $1",
                       {edited});
        expected[edited] = "changed_outside_billing";
        world.lapsed(Fate::Normal);

        const workflows::RunReport report = runOver(world, fetchedScope());
        QMap<QString, QString> found;
        for (const Repair& repair : workflows::readRepairsOf(world.as(Role::Support), report.run.id)) {
            found[repair.change.subscriptionId] = repair.change.cause;
        }
        QCOMPARE(found, expected);
        QCOMPARE(report.run.checked, 7);
        QCOMPARE(affectedText(report.affected), "6 readers' access was wrong, and is mended.");
        QCOMPARE(world.count("readerdesk.reconciliation_touches"), 6);
        QCOMPARE(outline(runOver(world, fetchedScope())), "");
        QCOMPARE(world.count("readerdesk.reconciliation_touches"), 6);
    }

    void driftIsClaimedOnlyAfterAWholeSearch() {
        Publisher world;
        const sandbox::Subscription silent = world.subscribe(world.reader(), 20 * day);
        world.stripe().update(silent.id, {{"current_period_end", world.unixTime(-20 * day)}});
        QCOMPARE(previewOver(world, RunScope::All).changes.value(0).change.cause, "drift");

        world.stripe().fail("/v1/events", 403, sandbox::always, 1);
        const workflows::RunReport blind = previewOver(world, RunScope::All);
        QCOMPARE(outline(blind), "extend");
        QCOMPARE(blind.changes.first().change.cause, "");
    }

    void aPreviewNeedsNoSetupAndNamesWhoIsAffected() {
        Publisher world;
        const sandbox::Lapse lapse = world.lapsed(Fate::Lost);
        const sandbox::Subscription trial = world.subscribe(world.reader(), 27 * day);
        world.change(trial, day, {{"current_period_end", world.unixTime(-40 * day)}}, Fate::Swallow);
        const sandbox::Subscription unpaid = canceledUnheard(world);
        const sandbox::Subscription harmless = world.subscribe(world.reader(), 5 * day);
        world.change(harmless, day, {{"cancel_at_period_end", true}}, Fate::Lost);
        const QString before = world.fingerprint("subscriptions");

        const workflows::RunReport report = previewOver(world, RunScope::All);
        QCOMPARE(outline(report), "correct, extend, extend, revoke");
        QCOMPARE(codeOf(report.blocked->code), "not_set_up");
        QCOMPARE(world.fingerprint("subscriptions"), before);
        QStringList affected;
        for (const AffectedReader& each : report.affected) {
            affected << QStringList{codeOf(each.harm), each.subscriptionId, each.cause, isoText(*each.since)}.join(' ');
        }
        const auto line = [&](const QString& words, sandbox::Ago ago) {
            return words + ' ' + isoText(fromUnix(world.unixTime(ago)));
        };
        QCOMPARE(affected, (QStringList{line("locked_out " + lapse.subscription.id + " event_missing", 2 * day),
                                        line("at_risk " + trial.id + " event_no_effect", -3 * day),
                                        line("unpaid_access " + unpaid.id + " event_missing", day)}));
    }

    void whatCannotBeMendedIsHeldWithItsReason_data() { addScopes(); }
    void whatCannotBeMendedIsHeldWithItsReason() {
        Publisher world;
        world.subscribe(world.reader(), day, {.prices = {"price_new"}});
        world.subscribe({.stripeId = world.stripeCustomer("stranger@example.test")}, day);
        const sandbox::Subscription gone = world.subscribe(world.reader(), day);
        world.stripe().remove(gone.id);
        world.stripe().remove(gone.created.id);
        const sandbox::Subscription banned = world.subscribe(world.reader(), 10 * day);
        world.db().run("update subscriptions set status = 'canceled', updated_at = now() "
                       "where processor_subscription_id = $1",
                       {banned.id});
        const QString before = world.fingerprint("subscriptions");
        for (const qint64 newlyHeld : {4, 0}) {
            const workflows::RunReport report = runOver(world, fetchedScope());
            QCOMPARE(outline(report),
                     "held:needs_decision, held:not_found_at_stripe, held:unknown_customer, held:unknown_plan");
            QCOMPARE(report.newlyHeld, newlyHeld);
            QCOMPARE(affectedText(report.affected), "3 readers have paid and are locked out.");
            QVERIFY(report.needsAttention());
            QCOMPARE(world.count("readerdesk.reconciliation_touches"), 3);
        }
        QCOMPARE(world.fingerprint("subscriptions"), before);
    }

    void ownershipFollowsMetadataAndLinksAndNeverMovesARow_data() { addScopes(); }
    void ownershipFollowsMetadataAndLinksAndNeverMovesARow() {
        Publisher world;
        const auto naming = [](const sandbox::Reader& reader) {
            return QJsonObject{{"metadata", QJsonObject{{"cafaye_customer_id", reader.id}}}};
        };
        const sandbox::Reader named = world.reader({}, {.linked = false});
        const sandbox::Subscription byMetadata =
            world.subscribe(named, day, {.fate = Fate::Lost, .fields = naming(named)});
        const sandbox::Reader linked = world.reader();
        const QString otherCustomer = world.stripeCustomer(linked.email);
        const sandbox::Subscription byLink = world.subscribe({.stripeId = otherCustomer}, day);
        world.as(Role::Engineer)
            .store()
            .call("record_link", {{"reader_id", linked.id},
                                  {"customer_id", otherCustomer},
                                  {"linked", true},
                                  {"reason", "same person"}});
        const sandbox::Reader rival = world.reader();
        world.change(world.subscribe(world.reader(), 2 * day), day, naming(rival));

        const workflows::RunReport report = runOver(world, fetchedScope());
        QCOMPARE(outline(report), "grant, grant, held:needs_decision");
        QCOMPARE(report.held.first().reader.id.text(), rival.id);
        const QString ownerOf = "select customer_id from subscriptions where processor_subscription_id = $1";
        QCOMPARE(world.db().value(ownerOf, {byMetadata.id}).toString(), named.id);
        QCOMPARE(world.db().value(ownerOf, {byLink.id}).toString(), linked.id);
    }

    void aPlanBeyondTheEmbeddedItemsIsFound_data() { addScopes(); }
    void aPlanBeyondTheEmbeddedItemsIsFound() {
        Publisher world;
        world.stripe().setEmbeddedItems(1);
        const sandbox::Subscription bundle =
            world.subscribe(world.reader(), day, {.prices = {"price_tote_bag", "price_premium"}});
        QCOMPARE(outline(runOver(world, fetchedScope())), "grant");
        QCOMPARE(world.stored(bundle)->price, "price_premium");
    }

    void periodsThatBillingStoredAsNullAreNoDifference_data() { addScopes(); }
    void periodsThatBillingStoredAsNullAreNoDifference() {
        Publisher world;
        world.stripe().setApiVersion(sandbox::newApiVersion);
        world.lapsed(Fate::Normal);
        canceledUnheard(world);
        QCOMPARE(outline(runOver(world, fetchedScope())), "revoke");
    }

    void aRecentRunEndsAnOldRowThatStandsInTheWay() {
        Publisher world;
        const sandbox::Reader reader = world.reader();
        const sandbox::Subscription old = world.subscribe(reader, 20 * day);
        world.cancel(old, 10 * day, Fate::Lost);
        const sandbox::Subscription again = world.subscribe(reader, day);
        QCOMPARE(outline(runOver(world, RunScope::Recent)), "grant, revoke");
        QCOMPARE(world.stored(old)->status, "canceled");
        QCOMPARE(world.stored(again)->status, "active");
    }

    void aRecentRunReadsListsAndCountsItsRequests() {
        Publisher world;
        for (int index = 0; index < 30; ++index) {
            world.lapsed(Fate::Normal);
        }
        world.lapsed(Fate::Lost);
        world.login(Role::Engineer);
        world.stripe().clearRequests();
        const workflows::RunReport report = runOver(world, RunScope::Recent);
        QCOMPARE(report.run.checked, 31);
        QCOMPARE(world.stripe().requests("/v1/subscriptions").size(), 3);
        QCOMPARE(world.db().value("select requests from readerdesk.reconciliation_runs").toLongLong(),
                 world.stripe().requests().size());
    }

    void aRecentRunFindsAChangeThatShowsOnlyInAnInvoice() {
        Publisher world;
        const sandbox::Subscription subscription = world.subscribe(world.reader(), 20 * day);
        world.stripe().update(subscription.id, {{"current_period_end", world.unixTime(-40 * day)}});
        QCOMPARE(outline(previewOver(world, RunScope::Recent)), "");
        world.invoice(subscription, day);
        QCOMPARE(outline(runOver(world, RunScope::Recent)), "extend");
    }

    void whoeverIsSkippedIsStillAmongTheAffected() {
        Publisher world;
        const sandbox::Lapse lapse = world.lapsed(Fate::Lost);
        world.change(lapse.subscription, minute, {{"cancel_at_period_end", true}}, Fate::Lost);
        const workflows::RunReport report = runOver(world, RunScope::All);
        QCOMPARE(report.skipped, QStringList{lapse.subscription.id});
        QCOMPARE(affectedText(report.affected), "1 reader has paid and is locked out.");
    }

    void aRunCanLeaveRowsOutOrOnlyRestore() {
        Publisher world;
        const QString leftOut = world.lapsed(Fate::Lost).subscription.id;
        world.lapsed(Fate::Lost);
        canceledUnheard(world);
        const workflows::RunRequest request{
            .scope = RunScope::All, .brakes = usualBrakes, .restorationsOnly = true, .leftOut = {leftOut}};
        QCOMPARE(outline(workflows::applyRun(world.as(Role::Engineer), request, approved)), "extend");
        QCOMPARE(outline(runOver(world, RunScope::All)), "extend, revoke");
    }

    void aChangeForWhichStripeMadeNoEventIsFound_data() { addScopes(); }
    void aChangeForWhichStripeMadeNoEventIsFound() {
        Publisher world;
        world.stripe().update(world.lapsed(Fate::Normal).subscription.id, {{"status", "canceled"}});
        const sandbox::Subscription model = world.subscribe(world.reader(), day, {.prices = {"price_premium"}});
        QJsonObject unannounced = world.stripe().object(model.id);
        unannounced["id"] = "sub_Unannounced1";
        unannounced["customer"] = world.stripe().object(world.lapsed(Fate::Normal).subscription.id)["customer"];
        unannounced["metadata"] = QJsonObject();
        world.stripe().put(unannounced);
        QCOMPARE(outline(runOver(world, fetchedScope())), "grant, revoke");
    }

    void aPayerUnderAnOlderUnstoredSubscriptionIsNotLockedOut_data() { addScopes(); }
    void aPayerUnderAnOlderUnstoredSubscriptionIsNotLockedOut() {
        Publisher world;
        const auto payAlsoFor = [&](const QString& price) {
            const sandbox::Reader reader = world.reader();
            world.cancel(world.subscribe(reader, 25 * day), day, Fate::Lost);
            world.subscribe(reader, 10 * day, {.prices = {price}, .fate = Fate::Lost});
        };
        payAlsoFor("price_premium");
        QCOMPARE(outline(previewOver(world, fetchedScope())), "grant, revoke");
        payAlsoFor("price_new");
        QCOMPARE(outline(runOver(world, fetchedScope())), "grant, held:needs_decision, held:unknown_plan, revoke");
    }

    void anotherAccountKnowsNeitherSubscriptionsNorCustomers_data() { addScopes(); }
    void anotherAccountKnowsNeitherSubscriptionsNorCustomers() {
        Publisher world;
        QStringList customers;
        for (int index = 0; index < 2; ++index) {
            const QString id = world.subscribe(world.reader(), 20 * day).id;
            customers.append(world.stripe().object(id)["customer"].toString());
            world.stripe().remove(id);
        }
        world.db().run("update subscriptions set updated_at = now()");
        QCOMPARE(outline(runOver(world, fetchedScope())), "held:not_found_at_stripe, held:not_found_at_stripe");
        for (const QString& id : customers) {
            world.stripe().remove(id);
        }
        QCOMPARE(outline(runOver(world, fetchedScope())), "failed:wrong_account");

        // One that Stripe knows vouches for the key, however long ago it changed.
        world.subscribe(world.reader(), 20 * day);
        QCOMPARE(outline(runOver(world, fetchedScope())), "held:not_found_at_stripe, held:not_found_at_stripe");
    }

    void manyDifferencesCostPagesAndNotARequestEach_data() { addScopes(); }
    void manyDifferencesCostPagesAndNotARequestEach() {
        Publisher world;
        const QStringList ids = sandbox::addSubscribersInBulk(world, 600);
        world.db().run("update subscriptions set cancel_at_period_end = true, updated_at = now()");
        for (const QString& id : ids.mid(0, 150)) {
            world.stripe().update(id, {{"status", "canceled"}});
        }
        const workflows::RunReport report = runOver(world, fetchedScope());
        QCOMPARE(report.run.checked, 600);
        QCOMPARE(report.status->waiting, (Tally{{"too_many_changes", 600}}));
        QVERIFY(report.changes.isEmpty());
        QVERIFY2(report.run.requests <= 20, qPrintable(QString::number(report.run.requests)));
    }

    void aReadersTimelineKnowsOfTheLastFullRun() {
        Publisher world;
        const sandbox::Reader reader = world.lapsed(Fate::Normal).reader;
        runOver(world, RunScope::Recent);
        QVERIFY(!world.lookUp(reader.id, Role::Support).facts.stored.lastFullRun);
        runOver(world, RunScope::All);
        QVERIFY(world.lookUp(reader.id, Role::Support).facts.stored.lastFullRun);
        QCOMPARE(world.count("readerdesk.reconciliation_touches"), 0);
    }
};

READERDESK_TEST(RunTest)

} // namespace readerdesk::testing

#include "run_test.moc"
