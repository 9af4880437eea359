#include "tests/support/publisher.h"

#include <QRandomGenerator>

namespace readerdesk::testing {
namespace {

struct History {
    sandbox::Reader reader;
    QList<sandbox::Subscription> subscriptions;
};

/// One step in a subscription's life, which billing does not get yet.
sandbox::Event nextStep(Publisher& w, const sandbox::Subscription& subscription, sandbox::Ago ago,
                        QRandomGenerator& random) {
    const QStringList statuses = {"active", "active", "past_due", "unpaid", "paused"};
    const QStringList prices = {"price_digital", "price_premium", "price_premium", "price_unheard_of"};
    switch (random.bounded(6)) {
    case 0: return w.change(subscription, ago, {{"status", statuses[random.bounded(5)]}}, Fate::Lost);
    case 1: return w.changePrices(subscription, ago, {prices[random.bounded(4)]}, Fate::Lost);
    case 2: return w.change(subscription, ago, {{"cancel_at_period_end", random.bounded(2) == 1}}, Fate::Lost);
    case 3: return w.cancel(subscription, ago, Fate::Lost);
    default:
        return w.change(subscription, ago,
                        {{"current_period_start", w.unixTime(ago)}, {"current_period_end", w.unixTime(ago - month)}},
                        Fate::Lost);
    }
}

/// Steps often share a second. Deliveries are shuffled, dropped, repeated and mishandled.
History playHistory(Publisher& w, QRandomGenerator& random) {
    History history{w.reader()};
    QList<sandbox::Event> deliveries;
    for (int count = 1 + random.bounded(2); count > 0; --count) {
        sandbox::Ago ago = random.bounded(20, 45) * day;
        const sandbox::Subscription subscription = w.subscribe(history.reader, ago, {.fate = Fate::Lost});
        history.subscriptions.append(subscription);
        deliveries.append(subscription.created);
        for (int steps = random.bounded(5); steps > 0 && deliveries.last().type != u"customer.subscription.deleted";
             --steps) {
            ago -= random.bounded(3) * 2 * day;
            deliveries.append(nextStep(w, subscription, ago, random));
        }
    }
    deliveries.append(deliveries.at(random.bounded(deliveries.size())));
    if (random.bounded(2) == 0) {
        std::ranges::shuffle(deliveries, random);
    }
    const QList<Fate> mishaps = {Fate::Lost, Fate::Crash, Fate::Raise, Fate::Swallow};
    for (sandbox::Ago arrival = day; const sandbox::Event& event : deliveries) {
        if (const Fate fate = mishaps.value(random.bounded(16), Fate::Normal); fate != Fate::Lost) {
            w.deliver(event, arrival -= minute, fate);
        }
    }
    return history;
}

/// From the two sides' raw records, with none of the product's rules.
bool agrees(Publisher& w, const sandbox::Subscription& subscription) {
    const QJsonObject theirs = w.stripe().object(subscription.id);
    const QString status = theirs["status"].toString();
    const std::optional<sandbox::StoredSubscription> ours = w.stored(subscription);
    if (!ours || ours->status == u"canceled") {
        return status == u"canceled" || status == u"paused";
    }
    return ours->status == status && ours->price == theirs["items"]["data"][0]["price"]["id"].toString() &&
           ours->periodEnd == w.periodEnd(subscription) &&
           ours->cancelAtPeriodEnd == theirs["cancel_at_period_end"].toBool();
}

bool stripeEntitles(Publisher& w, const History& history) {
    return std::ranges::any_of(history.subscriptions, [&](const sandbox::Subscription& each) {
        return AccessRule().statuses.contains(w.stripe().object(each.id)["status"].toString()) &&
               w.periodEnd(each) > w.now();
    });
}

} // namespace

class HistoriesTest : public QObject {
    Q_OBJECT

private slots:
    void theVerdictIsHealthyOnlyWhileBothSidesAgree() {
        Publisher w;
        QRandomGenerator random(2026);
        QSet<QString> causes;
        for (int round = 0; round < 80; ++round) {
            const History history = playHistory(w, random);
            const workflows::ReaderReport report = w.lookUp(history.reader.id);
            const Verdict& verdict = report.verdict;
            const bool allAgree =
                std::ranges::all_of(history.subscriptions, [&](const auto& each) { return agrees(w, each); });
            QVERIFY2(allAgree == (verdict.cause <= Cause::PaymentFailed),
                     qPrintable(QString::number(round) + ' ' + summaryOf(report)));
            QVERIFY2(verdict.cause != Cause::ChangedOutsideBilling,
                     qPrintable(QString::number(round) + ' ' + summaryOf(report)));
            QCOMPARE(verdict.shouldHaveAccess.value(), stripeEntitles(w, history));
            causes.insert(codeOf(verdict.cause));
        }
        QVERIFY2(causes.size() >= 9, qPrintable(causes.values().join(' ')));
    }

    void oneReconciliationMendsOrHoldsAndHarmsNobody() {
        Publisher w;
        QRandomGenerator random(1225);
        qsizetype repairs = 0;
        w.setUp();
        for (int round = 0; round < 80; ++round) {
            const History history = playHistory(w, random);
            if (round % 8 == 0) {
                w.stripe().inject({.kind = round % 16 == 0 ? Fault::Status : Fault::HalfReply,
                                   .times = 1,
                                   .after = random.bounded(3)});
            }
            const workflows::Reconciliation first = w.reconcile(history.reader);
            const QByteArray story = QString("%1: %2").arg(round).arg(outline(first.comparison)).toUtf8();
            for (const sandbox::Subscription& each : history.subscriptions) {
                QVERIFY2(agrees(w, each) ||
                             std::ranges::count(first.comparison.held, each.id, &Hold::subscriptionId) == 1,
                         story);
            }
            const bool hasAccess = w.lookUp(history.reader.id).verdict.hasAccess;
            QCOMPARE(first.accessAfter, hasAccess);
            QVERIFY2(hasAccess || !first.accessBefore || !stripeEntitles(w, history), story);
            QVERIFY2(w.reconcile(history.reader).comparison.changes.isEmpty(), story);
            repairs += first.comparison.changes.size();
        }
        QVERIFY(repairs > 20);
        QCOMPARE(w.count("readerdesk.entitlement_changes"), repairs);
    }
};

READERDESK_TEST(HistoriesTest)

} // namespace readerdesk::testing

#include "histories_test.moc"
