#include "models/core/files.h"
#include "models/domain/desk/courtesy_plan.h"
#include "models/workflows/desk/decide.h"
#include "models/workflows/draft/draft_profile.h"
#include "models/workflows/repair/resend.h"
#include "tests/models/workflows/runs/runs.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {

class DecideTest : public QObject {
    Q_OBJECT

    /// The failure's code, or "done".
    static QString decideAs(Publisher& w, Role role, const sandbox::Reader& reader,
                            const workflows::DecisionRequest& request) {
        workflows::Context& context = w.as(role);
        try {
            const auto ground = workflows::readDecisionGround(context, reader.email, request.kind);
            workflows::applyDecision(context, workflows::planDecision(ground, request), approved);
            return "done";
        } catch (const Failure& failure) {
            return codeOf(failure.code);
        }
    }

    static workflows::DecisionRequest courtesyOf(int days, const QString& plan = {}) {
        return {ActionKind::Courtesy, std::chrono::days(days), plan};
    }

    static sandbox::Lapse leaver(Publisher& w) {
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 9 * day);
        return {reader, subscription, w.cancel(subscription, day)};
    }

    /// The shortest that the window offers is a day.
    static void giveForTwoSeconds(Publisher& w, const sandbox::Reader& reader) {
        workflows::Context& context = w.as(Role::Support);
        auto ground = workflows::readDecisionGround(context, reader.email, ActionKind::Courtesy);
        workflows::DecisionPlan plan = workflows::planDecision(ground, courtesyOf(1));
        for (int seconds = 2;; seconds *= 2) {
            plan.from = context.now() - day + seconds * second;
            plan.comparison.changes[0].after.period.end = fromUnix(toUnix(plan.from + day));
            try {
                workflows::applyDecision(context, plan, approved);
                break;
            } catch (const Failure& failure) {
                // On a busy machine that moment may have passed already.
                QVERIFY2(seconds < 60, qPrintable(failure.message));
            }
        }
        QVERIFY(becomesTrue(w.db(), "select now() > max((after ->> 'current_period_end')::timestamptz) + '1s' from "
                                    "readerdesk.decisions where reader_id = '" +
                                        reader.id + "'"));
    }

    static QString byHand(Publisher& w, const sandbox::Lapse& lapse, const QString& decision, const QString& code,
                          const QString& status, int days) {
        const SubscriptionRow row = w.lookUp(lapse.reader.email).facts.stored.rows.first();
        SubscriptionState after = row.state;
        after.status = status;
        after.period.end = fromDateTime(w.now().addDays(days));
        const QJsonObject change{{"subscription", row.stripeId},
                                 {"row_id", row.id},
                                 {"version", row.version},
                                 {"reason_code", code},
                                 {"after", after.toJson()}};
        try {
            w.as(Role::Support)
                .store()
                .call("apply_repairs", {{"reader_id", lapse.reader.id},
                                        {"reason", "by hand"},
                                        {"decision", decision.isEmpty() ? QJsonValue() : decision},
                                        {"changes", QJsonArray{change}}});
            return "done";
        } catch (const Failure& failure) {
            return codeOf(failure.code);
        }
    }

private slots:
    void aCourtesyOutlastsRunsAndEndsOnEverySite_data() {
        QTest::addColumn<QString>("site");
        for (const QString& site : sandbox::Site::names()) {
            QTest::newRow(qPrintable(site)) << site;
        }
    }

    void aCourtesyOutlastsRunsAndEndsOnEverySite() {
        QFETCH(QString, site);
        Publisher w(site);
        const auto kept = leaver(w);
        const auto brief = leaver(w).reader;
        if (w.site().integration.isEmpty()) {
            w.subscribe(w.reader(), day);
            const QString path = w.folder() + "/draft.toml";
            writeFile(path, workflows::draftProfile(w.as(Role::None)).text.toUtf8());
            w.configure = [path](Configuration& configuration) { configuration.profilePath = path; };
        }
        runOver(w, RunScope::All);
        const auto before = w.stored(kept.subscription).value_or(sandbox::StoredSubscription());
        giveForTwoSeconds(w, brief);
        QCOMPARE(decideAs(w, Role::Support, kept.reader, courtesyOf(7)), "done");
        QVERIFY(w.grants(kept.reader));
        if (w.as(Role::Support).rules().vocabulary.traits.lateEvent == LateEvent::Dropped) {
            QCOMPARE(w.stored(kept.subscription).value_or(before).marker, before.marker);
        }
        QCOMPARE(w.why(kept.reader, Role::Support), "needs_decision/none");

        const auto run = runOver(w, RunScope::All);
        QCOMPARE(run.changes.size(), 1);
        QCOMPARE(run.changes[0].change.reasonCode, "courtesy_ended");
        QVERIFY(!run.needsAttention() && w.grants(kept.reader) && !w.grants(brief));

        QCOMPARE(decideAs(w, Role::Support, kept.reader, {ActionKind::EndCourtesy}), "done");
        QVERIFY(!w.grants(kept.reader));
        QCOMPARE(w.why(kept.reader, Role::Support), "subscription_ended/none");
        QCOMPARE(outline(runOver(w, RunScope::All)), "");
    }

    void aCourtesyGivesWayToTheNextSubscription() {
        Publisher w;
        const auto lapse = leaver(w);
        runOver(w, RunScope::All);
        QCOMPARE(decideAs(w, Role::Support, lapse.reader, courtesyOf(7)), "done");
        const auto next = w.subscribe(lapse.reader, hour, {.fate = Fate::Lost});
        QCOMPARE(outline(w.reconcile(lapse.reader, Role::Support).comparison), "revoke, grant");
        QCOMPARE(w.stored(next)->status, "active");
        QCOMPARE(w.why(lapse.reader, Role::Support), "healthy/none");
    }

    void aCourtesyStaysWhileTheNextSubscriptionCannotBeStored() {
        Publisher w;
        const auto lapse = leaver(w);
        runOver(w, RunScope::All);
        QCOMPARE(decideAs(w, Role::Support, lapse.reader, courtesyOf(7)), "done");
        w.subscribe(lapse.reader, hour, {.prices = {"price_offer"}});
        QCOMPARE(outline(w.reconcile(lapse.reader).comparison), "held:unknown_plan");
        QVERIFY(w.grants(lapse.reader));
    }

    void aRowThatIsPaidForAgainOutlivesItsCourtesy() {
        Publisher w("cashier");
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 9 * day);
        w.change(subscription, day, {{"status", "past_due"}});
        runOver(w, RunScope::All);
        giveForTwoSeconds(w, reader);
        w.change(subscription, hour, {{"status", "active"}}, Fate::Lost);
        QCOMPARE(runOver(w, RunScope::Recent).changes.value(0).change.reasonCode, "courtesy_replaced");
        QVERIFY(w.grants(reader));
        QCOMPARE(w.count("readerdesk.decisions"), 0);
    }

    void aRunReplacesACourtesyAsSoonAsItIsPaidFor() {
        Publisher w("cashier");
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 9 * day);
        w.change(subscription, day, {{"status", "past_due"}});
        runOver(w, RunScope::All);
        const auto ground = workflows::readDecisionGround(w.as(Role::Support), reader.email, ActionKind::Courtesy);
        QCOMPARE(workflows::planDecision(ground, courtesyOf(7)).cautions.first().kind, Caution::Kind::MayEndEarly);
        QCOMPARE(decideAs(w, Role::Support, reader, courtesyOf(7)), "done");
        w.change(subscription, hour, {{"status", "active"}}, Fate::Lost);
        QCOMPARE(runOver(w, RunScope::Recent).changes.value(0).change.reasonCode, "courtesy_replaced");
        QCOMPARE(w.count("subscriptions where ends_at is null"), 1);
    }

    void aRunThatSkipsItsEndDoesNotForgetACourtesy() {
        Publisher w;
        const auto reader = leaver(w).reader;
        runOver(w, RunScope::All);
        giveForTwoSeconds(w, reader);
        w.db().run("insert into readerdesk.reconciliation_runs (action_id, scope, started_at, complete, checked, held, "
                   "skipped) "
                   "select id, 'all', now(), true, 1, 0, 1 from readerdesk.actions where kind = 'courtesy'");
        QCOMPARE(runOver(w, RunScope::All).changes.value(0).change.reasonCode, "courtesy_ended");
    }

    void aCourtesyHidesNoPayerWhoWillBeLockedOutAfterIt() {
        Publisher w("cashier");
        const auto hidden = w.reader();
        w.subscribe(hidden, 9 * day);
        w.cancel(w.subscribe(hidden, 5 * day), 4 * day);
        const auto elsewhere = leaver(w).reader;
        w.subscribe({.stripeId = w.stripeCustomer(elsewhere.email)}, 2 * hour);
        runOver(w, RunScope::All);
        for (const auto& [reader, verdict] :
             {std::pair{hidden, "needs_decision/escalate"}, {elsewhere, "unlinked_customer/link_customer"}}) {
            QCOMPARE(w.why(reader, Role::Support), verdict);
            QCOMPARE(decideAs(w, Role::Support, reader, courtesyOf(7)), "done");
            QCOMPARE(w.why(reader, Role::Support), verdict);
        }
    }

    void noCourtesyErasesAPause() {
        Publisher w("pay");
        const auto reader = w.reader();
        w.change(w.subscribe(reader, 9 * day), day, {{"pause_collection", QJsonObject{{"behavior", "void"}}}});
        w.db().run("update pay_subscriptions set pause_starts_at = now() - interval '1 day'");
        runOver(w, RunScope::All);
        QVERIFY(!w.grants(reader));
        QCOMPARE(decideAs(w, Role::Engineer, reader, courtesyOf(1)), "no_courtesy");
    }

    void anotherPlanIsOfferedOnlyWhereItCanBeWrittenAndGoesWithTheCourtesy() {
        for (const auto& [site, result] : {std::pair{"billing", "done"}, {"dj-stripe", "no_courtesy"}}) {
            Publisher w(site);
            const auto lapse = leaver(w);
            runOver(w, RunScope::All);
            const QString price = w.stored(lapse.subscription)->price;
            QCOMPARE(decideAs(w, Role::Support, lapse.reader, courtesyOf(7, "Premium")), result);
            QCOMPARE(decideAs(w, Role::Support, lapse.reader, {ActionKind::EndCourtesy}), "done");
            QCOMPARE(w.stored(lapse.subscription)->price, price);
        }
    }

    void aPayerWhosePriceHasNoPlanGetsARowAndLaterTheirOwn() {
        Publisher w;
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, day, {.prices = {"price_offer"}});
        runOver(w, RunScope::All);
        QCOMPARE(decideAs(w, Role::Support, reader, courtesyOf(7)), "no_courtesy");
        QCOMPARE(decideAs(w, Role::Support, reader, courtesyOf(7, " premium")), "done");
        QCOMPARE(w.why(reader, Role::Support), "unknown_plan/add_plan");
        QCOMPARE(decideAs(w, Role::Support, reader, {ActionKind::EndCourtesy}), "done");
        QVERIFY(!w.grants(reader));
        w.plan("price_offer");
        QCOMPARE(outline(runOver(w, RunScope::All)), "grant");
        QCOMPARE(w.stored(subscription)->price, "price_offer");
    }

    void aCourtesyHasLimitsThatTheDatabaseKeepsToo() {
        Publisher w;
        const auto lapse = leaver(w);
        const auto payer = w.lapsed(Fate::Normal);
        QCOMPARE(decideAs(w, Role::Support, lapse.reader, courtesyOf(7)), "no_courtesy");
        QCOMPARE(byHand(w, lapse, "courtesy", "courtesy", "active", 7), "no_courtesy");
        runOver(w, RunScope::All);
        QCOMPARE(decideAs(w, Role::Support, payer.reader, courtesyOf(7)), "no_courtesy");
        QCOMPARE(byHand(w, payer, "courtesy", "courtesy", "active", 7), "no_courtesy");
        QCOMPARE(byHand(w, payer, "end_courtesy", "courtesy_ended", "canceled", 0), "changed_meanwhile");
        QCOMPARE(byHand(w, payer, "end", "ended_by_decision", "canceled", 0), "needs_engineer");
        QCOMPARE(byHand(w, lapse, {}, "courtesy", "active", 7), "bad_request");
        QCOMPARE(decideAs(w, Role::Support, lapse.reader, courtesyOf(15)), "needs_engineer");
        QCOMPARE(byHand(w, lapse, "courtesy", "courtesy", "active", 15), "needs_engineer");
        QCOMPARE(decideAs(w, Role::Support, lapse.reader, courtesyOf(10)), "done");
        QCOMPARE(decideAs(w, Role::Support, lapse.reader, courtesyOf(3)), "no_courtesy");
        QCOMPARE(decideAs(w, Role::Support, lapse.reader, courtesyOf(14)), "done");
        QCOMPARE(decideAs(w, Role::Engineer, lapse.reader, courtesyOf(90)), "done");
        QVERIFY(w.grants(payer.reader));
    }

    void supportsDaysAreThoseOfTheLastSixty() {
        const Instant now = fromUnix(1'800'000'000);
        const auto change = [&](int daysAgo, const char* code, int days = 0) {
            const Instant at = now - daysAgo * day;
            return LedgerChange{.at = at, .reasonCode = code, .after = {.period = {{}, at + days * day}}};
        };
        QCOMPARE(courtesyDaysLeft({}, now), 14);
        QCOMPARE(courtesyDaysLeft({change(20, courtesyGiven, 10)}, now), 4);
        QCOMPARE(courtesyDaysLeft({change(20, courtesyGiven, 10), change(18, courtesyEnded)}, now), 12);
        QCOMPARE(courtesyDaysLeft({change(20, courtesyGiven, 14)}, now), 0);
        QCOMPARE(courtesyDaysLeft({change(61, courtesyGiven, 14)}, now), 14);
    }

    void nothingOfOursGrantsToABlockedReader() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Lost);
        QCOMPARE(decideAs(w, Role::Support, lapse.reader, {ActionKind::Block}), "needs_engineer");
        QCOMPARE(decideAs(w, Role::Engineer, lapse.reader, {ActionKind::Block}), "done");
        QCOMPARE(w.why(lapse.reader, Role::Support), "needs_decision/none");
        QCOMPARE(outline(w.reconcile(lapse.reader).comparison), "held:blocked");
        const auto run = runOver(w, RunScope::All);
        QVERIFY(!run.needsAttention() && run.affected.isEmpty());
        QCOMPARE(decideAs(w, Role::Engineer, lapse.reader, courtesyOf(1)), "blocked");
        QCOMPARE(byHand(w, lapse, {}, "renewed_at_stripe", "active", 20), "blocked");
        QVERIFY(workflows::previewResend(w.as(Role::Engineer), {lapse.event.id}).items.first().assessment.refusal);
        QVERIFY(!w.grants(lapse.reader));

        QCOMPARE(decideAs(w, Role::Engineer, lapse.reader, {ActionKind::Unblock}), "done");
        QCOMPARE(outline(runOver(w, RunScope::All)), "extend");
    }

    void aBlockLeavesAccessThatIsHeldToBeDecided() {
        Publisher w;
        const auto reader = w.reader();
        w.change(w.subscribe(reader, 9 * day), 2 * day, {{"status", "paused"}});
        runOver(w, RunScope::All);
        QCOMPARE(decideAs(w, Role::Engineer, reader, {ActionKind::Block}), "done");
        QCOMPARE(w.why(reader, Role::Support), "needs_decision/escalate");
        QCOMPARE(w.count("readerdesk.open_holds"), 1);
    }

    void noEndingLocksOutSomeoneWhoPaysUnderAnotherSubscription() {
        Publisher w;
        const auto reader = w.reader();
        const auto old = w.subscribe(reader, 9 * day);
        w.cancel(old, day, Fate::Lost);
        w.subscribe(reader, day, {.prices = {"price_offer"}});
        QCOMPARE(outline(runOver(w, RunScope::All)), "held:needs_decision, held:unknown_plan");
        QCOMPARE(decideAs(w, Role::Engineer, reader, {.kind = ActionKind::End, .subscriptionId = old.id}),
                 "nothing_to_end");
    }

    void anEngineerEndsWhatIsHeldUntilStripeGrantsAgain() {
        Publisher w;
        const auto reader = w.reader();
        const auto subscription = w.subscribe(reader, 9 * day);
        const workflows::DecisionRequest ending{.kind = ActionKind::End, .subscriptionId = subscription.id};
        QCOMPARE(decideAs(w, Role::Engineer, reader, ending), "nothing_to_end");
        w.change(subscription, 2 * day, {{"status", "paused"}});
        QCOMPARE(outline(runOver(w, RunScope::All)), "held:needs_decision");
        QCOMPARE(decideAs(w, Role::Support, reader, ending), "needs_engineer");
        QCOMPARE(decideAs(w, Role::Engineer, reader, ending), "done");
        QVERIFY(!w.grants(reader));
        QCOMPARE(w.count("readerdesk.open_holds"), 0);
        QCOMPARE(outline(runOver(w, RunScope::All)), "");
        w.change(subscription, day, {{"status", "active"}}, Fate::Lost);
        QCOMPARE(outline(runOver(w, RunScope::All)), "grant");
        QVERIFY(w.grants(reader));
    }
};

READERDESK_TEST(DecideTest)

} // namespace readerdesk::testing

#include "decide_test.moc"
