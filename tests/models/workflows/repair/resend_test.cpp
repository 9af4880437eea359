#include "models/core/parallel.h"
#include "models/wording/repair/resend_text.h"
#include "models/workflows/repair/resend.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {
namespace {

/// "applied, refused:too_old".
QString resendAll(workflows::Context& context, const QList<sandbox::Event>& events, std::chrono::seconds wait = 60s) {
    QStringList ids;
    std::ranges::transform(events, std::back_inserter(ids), &sandbox::Event::id);
    QStringList results;
    for (const workflows::ResendOutcome& outcome :
         workflows::resend(context, workflows::previewResend(context, ids), approved, wait)) {
        results.append(codeOf(outcome.result) + (outcome.refusal ? ':' + codeOf(*outcome.refusal) : ""));
    }
    return results.join(", ");
}

} // namespace

class ResendTest : public QObject {
    Q_OBJECT

private slots:
    void aBatchGoesOldestFirst() {
        Publisher w;
        const auto subscription = w.subscribe(w.reader(), 3 * day, {.fate = Fate::Lost});
        const auto upgrade = w.changePrices(subscription, 2 * day, {"price_premium"}, Fate::Lost);
        const auto paid = w.invoice(subscription, day, Fate::Crash);
        QCOMPARE(resendAll(w.as(Role::Engineer), {paid, upgrade, subscription.created, paid}),
                 "applied, applied, applied");
        QCOMPARE(w.stripe().resent(), (QStringList{subscription.created.id, upgrade.id, paid.id}));
        QCOMPARE(w.db().column("select distinct result from readerdesk.activity"), QStringList{"applied"});
    }

    void aTrialThatDoesNotArriveStopsTheBatch() {
        Publisher w;
        const QList<sandbox::Event> events = {w.lapsed(Fate::Lost).event, w.lapsed(Fate::Lost).event};
        w.billing().setMode(sandbox::BillingMode::Refusing);
        QCOMPARE(resendAll(w.as(Role::Engineer), events, 1s), "not_arrived, refused:trial_not_arrived");
        QCOMPARE(w.stripe().resent().size(), 1);
    }

    void aTrialThatArrivesAsStaleCounts() {
        Publisher w;
        const auto subscription = w.subscribe(w.reader(), 9 * day);
        const auto stale = w.change(subscription, 8 * day, {{"status", "past_due"}}, Fate::Lost);
        w.change(subscription, 7 * day, {{"status", "active"}, {"cancel_at_period_end", true}});
        QCOMPARE(resendAll(w.as(Role::Engineer), {stale, w.lapsed(Fate::Lost).event}), "ignored, applied");
    }

    void whatBillingDidIsReportedAsItIs() {
        Publisher w;
        const auto swallowed = w.lapsed(Fate::Lost).event;
        const auto raised = w.lapsed(Fate::Lost).event;
        w.billing().setFate(Fate::Swallow);
        QCOMPARE(resendAll(w.as(Role::Engineer), {swallowed}), "unchanged");
        w.billing().setFate(Fate::Raise);
        QCOMPARE(resendAll(w.as(Role::Engineer), {raised}), "failed");
    }

    void anOldStateThatWouldTakeAccessAwayIsRefused() {
        Publisher w;
        const auto subscription = w.subscribe(w.reader(), 9 * day, {.prices = {"price_premium"}});
        const auto down = w.changePrices(subscription, 8 * day, {"price_digital"}, Fate::Lost);
        w.changePrices(subscription, 7 * day, {"price_premium"});
        QCOMPARE(resendAll(w.as(Role::Engineer), {down}), "refused:would_remove_access");
        QVERIFY(w.stripe().resent().isEmpty());
    }

    void ofASubscriptionThatHasEndedOnlyTheEndIsResent() {
        Publisher w;
        const auto subscription = w.subscribe(w.reader(), 9 * day, {.fate = Fate::Lost});
        const auto end = w.cancel(subscription, day, Fate::Lost);
        QCOMPARE(resendAll(w.as(Role::Engineer), {subscription.created}), "refused:already_ended");
        QCOMPARE(resendAll(w.as(Role::Engineer), {end, subscription.created}), "refused:already_ended, applied");
    }

    void aResendWhoseProcessDiedDoesNotSwallowTheNext() {
        Publisher w;
        const auto event = w.lapsed(Fate::Lost).event;
        workflows::Context& engineer = w.as(Role::Engineer);
        const QString dead = w.db()
                                 .value("insert into readerdesk.actions (kind, subject, actor, reason) "
                                        "values ('resend', $1, 'logged_out', 'ticket 1') returning id",
                                        {event.id})
                                 .toString();
        w.billing().setMode(sandbox::BillingMode::Refusing);
        engineer.stripe().resend(event.id, "we_billing", dead);
        resendAll(engineer, {event}, 0s);
        QCOMPARE(w.stripe().resent().size(), 2);
    }

    void thePreviewSaysWhyItMayNotWork() {
        Publisher w;
        const auto notes = [&](const sandbox::Event& event) {
            const workflows::ResendPlan plan = workflows::previewResend(w.as(Role::None), {event.id});
            return assessmentText(plan.items.first(), plan.endpoint, plan.rules, Zone::Utc);
        };
        const auto lost = w.lapsed(Fate::Lost).event;
        QVERIFY(notes(lost).contains("billing.subscription.updated"));
        QVERIFY(notes(lost).contains("retrying"));
        QVERIFY(notes(w.lapsed(Fate::Raise).event).contains("expect no change"));
        QVERIFY(notes({"evt_absent"}).contains("no such event"));
        w.stripe().setEnabledEvents({"invoice.paid"});
        QVERIFY(notes(lost).contains("not subscribed"));
        w.stripe().setEndpointEnabled(false);
        QVERIFY(notes(lost).contains("disabled"));
    }

    void whenStripeRefusesTheOtherWaysAreShown() {
        Publisher w;
        const auto event = w.lapsed(Fate::Lost).event;
        w.configure = [&](Configuration& c) { c.stripe.key = w.stripe().readOnlyKey(); };
        QCOMPARE(resendAll(w.as(Role::Engineer), {event}), "refused:stripe_refused");
        const QString message = w.db().value("select result_message from readerdesk.activity").toString();
        QVERIFY(message.contains("stripe events resend " + event.id) && message.contains("/test/events/" + event.id));
    }

    void cancellingEndsTheBatchAndRecordsWhatWasSent() {
        Publisher w;
        const QList<sandbox::Event> events = {w.lapsed(Fate::Lost).event, w.lapsed(Fate::Lost).event};
        std::stop_source stop;
        workflows::Context& context = w.asLogin(w.login(Role::Engineer), stop.get_token());
        w.billing().setMode(sandbox::BillingMode::Down);
        w.stripe().onRequest([&](const sandbox::HttpRequest& request) {
            if (request.path.endsWith(u"/retry")) {
                stop.request_stop();
            }
        });
        QCOMPARE(resendAll(context, events), "not_arrived, refused:cancelled");
        QCOMPARE(w.db().column("select result from readerdesk.activity"), QStringList{"not_arrived"});
    }

    void aBatchThatFailsMidwayStillSaysWhatWasSent() {
        Publisher w;
        const QList<sandbox::Event> events = {w.lapsed(Fate::Lost).event, w.lapsed(Fate::Lost).event,
                                              w.lapsed(Fate::Lost).event};
        workflows::Context& engineer = w.as(Role::Engineer);
        int sent = 0;
        w.stripe().onRequest([&](const sandbox::HttpRequest& request) {
            if (request.path.endsWith(u"/retry") && ++sent == 2) {
                w.db().run("alter table outbox_events rename to outbox_events_in_a_deploy");
            }
        });
        QCOMPARE(resendAll(engineer, events), "applied, outcome_unknown, refused:batch_failed");
        QCOMPARE(w.stripe().resent().size(), 2);
    }

    void twoEngineersAtOnceCauseOneDelivery() {
        Publisher w;
        const auto event = w.lapsed(Fate::Lost).event;
        w.billing().setMode(sandbox::BillingMode::Down);
        Task first({}, [&, context = &w.as(Role::Engineer)](const std::stop_token& /*stop*/) {
            return resendAll(*context, {event});
        });
        QVERIFY(becomesTrue(w.db(), "select count(*) = 1 from readerdesk.actions"));
        QCOMPARE(resendAll(w.as(Role::Engineer), {event}, 0s), "not_arrived");
        w.deliver(event, w.justNow());
        QCOMPARE(first.get(), "applied");
        QCOMPARE(w.stripe().resent().size(), 1);
    }
};

READERDESK_TEST(ResendTest)

} // namespace readerdesk::testing

#include "resend_test.moc"
