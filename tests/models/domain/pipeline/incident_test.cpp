#include "models/domain/pipeline/incident.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

/// Times are hours. One subscription began at 0, and its period ends at 100.
class IncidentTest : public QObject {
    Q_OBJECT

    using Edit = std::function<void(QList<TracedEvent>&, AccessRecord&)>;

    static Instant at(int hour) { return fromUnix(1'780'002'000) + std::chrono::hours(hour); }

    static EventDigest digest(const QString& type, int hour, const QString& status = "active") {
        return {.id = QString("evt_%1").arg(hour),
                .type = "customer.subscription." + type,
                .created = at(hour),
                .clues = {"sub_1", {}, "cus_1"},
                .status = status};
    }

    static TracedEvent lost(const EventDigest& event) {
        return {.event = event, .readerId = ReaderId("7"), .access = ReaderAccess::HasAccess};
    }

    static RowWrite applied(int made, int written, const QString& status = "active") {
        return {.subscriptionId = "sub_1",
                .at = at(written),
                .asOf = at(made),
                .madeRow = made == 0,
                .eventId = QString("evt_%1").arg(made),
                .after = {.status = status}};
    }

    static RowWrite repaired(int hour, const SubscriptionState& after = {.status = "active"}) {
        return {.subscriptionId = "sub_1",
                .at = at(hour),
                .asOf = at(hour),
                .repair = true,
                .before = SubscriptionState{.status = "active", .period = {at(0), at(100)}},
                .after = after};
    }

    /// "100-109 event_arrived", for the renewal at 100 that was missed, once `edit` has told the rest.
    static QString lockouts(const Edit& edit) {
        QList<TracedEvent> delayed = {lost(digest("updated", 100))};
        AccessRecord record{.rows = {{.stripeId = "sub_1", .updatedAt = at(0)}},
                            .writes = {applied(0, 0)},
                            .access = {{at(0), at(100)}}};
        edit(delayed, record);
        const auto hourOf = [](MaybeInstant moment) { return moment ? QString::number((*moment - at(0)) / 1h) : "?"; };
        QStringList found;
        for (const Lockout& each :
             lockoutsOf(delayed, record,
                        {.access = {.untilPeriodEnd = true}, .vocabulary = {.hasOutbox = true}, .now = at(300)})) {
            found.append(QString("%1-%2 %3").arg(hourOf(each.from), hourOf(each.until), codeOf(each.end)));
        }
        return found.join(", ");
    }

    static void letIn(AccessRecord& record, const RowWrite& write) {
        record.writes.append(write);
        record.access.append({write.at, at(400)});
    }

private slots:
    void aLockoutIsOnlyWhatWasSeen_data() {
        QTest::addColumn<QString>("found");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& expected, const Edit& edit) {
            QTest::newRow(name) << lockouts(edit) << expected;
        };
        row("it arrives", "100-109 event_arrived", [](auto&, auto& record) { letIn(record, applied(100, 109)); });
        row("a later event", "100-150 later_event", [](auto&, auto& record) { letIn(record, applied(150, 150)); });
        row("a repair", "100-120 repaired", [](auto&, auto& record) { letIn(record, repaired(120)); });
        row("still out", "100-? still_locked_out",
            [](auto& delayed, auto&) { delayed[0].access = ReaderAccess::LockedOut; });
        row("no longer entitled, since nobody knows when", "100-? not_known",
            [](auto& delayed, auto&) { delayed[0].access = ReaderAccess::NoAccess; });
        row("access throughout", "", [](auto&, auto& record) { record.access[0].until = at(400); });
        row("a grace period", "104-109 event_arrived", [](auto&, auto& record) {
            record.access[0].until = at(104);
            letIn(record, applied(100, 109));
        });
        row("let in by hand", "100-105 other_access",
            [](auto&, auto& record) { record.access.append({at(105), at(400)}); });
        row("they left, and that was lost too", "100-130 subscription_ended", [](auto&, auto& record) {
            record.events = {digest("deleted", 130, "canceled")};
            record.writes.append(repaired(200, {.status = "canceled", .canceledAt = at(110)}));
        });
        row("a lost cancellation", "", [](auto& delayed, auto&) { delayed = {lost(digest("deleted", 100))}; });
        row("a lost notice to cancel at the period's end", "", [](auto& delayed, auto& record) {
            delayed = {lost(digest("updated", 40))};
            record.writes.append(repaired(120, {.status = "canceled", .canceledAt = at(40)}));
        });
        row("a later incident's lapse", "", [](auto& delayed, auto& record) {
            delayed = {lost(digest("updated", 40))};
            record.events = {digest("updated", 100)};
            letIn(record, applied(100, 109));
        });
        row("a lost start and its update", "0-20 repaired", [](auto& delayed, auto& record) {
            delayed = {lost(digest("created", 0)), lost(digest("updated", 1))};
            record = {.events = {delayed[0].event, delayed[1].event}};
            letIn(record, {.subscriptionId = "sub_1",
                           .at = at(20),
                           .asOf = at(20),
                           .repair = true,
                           .madeRow = true,
                           .after = {.status = "active"}});
        });
        row("a pruned outbox", "?-? not_known", [](auto&, auto& record) {
            record = {};
            letIn(record, applied(100, 109));
        });
        row("a pruned outbox, and a repair that saw the lapse", "100-120 repaired", [](auto&, auto& record) {
            record = {};
            letIn(record, repaired(120));
        });
        row("a hidden ledger", "?-? not_known", [](auto&, auto& record) {
            record.ledgerHidden = true;
            letIn(record, applied(150, 150));
        });
        row("an index that kept no status", "?-? not_known", [](auto& delayed, auto& record) {
            delayed[0].event.status.clear();
            letIn(record, applied(100, 109));
        });
        row("a stranger who buys something else", "", [](auto& delayed, auto& record) {
            delayed = {{digest("created", 100)}};
            record = {};
        });
    }

    void aLockoutIsOnlyWhatWasSeen() {
        QFETCH(QString, found);
        QFETCH(QString, expected);
        QCOMPARE(found, expected);
    }

    void aRepairStandsInOnlyForWhatBillingWouldHaveEmitted() {
        const Vocabulary vocabulary{
            .ignoreReasons = {{"stale", {.harmless = true, .meaning = IgnoreMeaning::Stale}},
                              {"over", {.harmless = true, .meaning = IgnoreMeaning::Terminal}}}};
        const auto standsIn = [&](const std::optional<Receipt>& receipt, const QList<RowWrite>& writes) {
            return repairInPlaceOf({digest("updated", 100), receipt}, writes, vocabulary) != nullptr;
        };
        QVERIFY(standsIn({}, {repaired(120)}));
        QVERIFY(standsIn({}, {repaired(120), applied(150, 150)}));
        QVERIFY(standsIn(Receipt{at(130), Outcome::Ignored, "stale"}, {repaired(120)}));
        QVERIFY(standsIn(Receipt{at(100), Outcome::Failed}, {repaired(120)}));
        QVERIFY(standsIn(Receipt{at(100), Outcome::Ignored, "unknown_plan"}, {repaired(120)}));
        QVERIFY(standsIn(Receipt{at(100), Outcome::Ignored, "over"}, {repaired(120)}));

        QVERIFY(!standsIn({}, {repaired(90)}));
        QVERIFY(!standsIn({}, {applied(110, 110), repaired(120)}));
        QVERIFY(!standsIn(Receipt{at(110), Outcome::Ignored, "stale"}, {repaired(120)}));
        QVERIFY(!standsIn(Receipt{at(100), Outcome::Handled, {}, true}, {repaired(120)}));
    }

    void clustersWithinFifteenMinutesAreOneIncident() {
        const TimeRange first{at(0), at(1) + 1s};
        QCOMPARE(joinClusters({{at(1) + 15min, at(2)}, first}), QList<TimeRange>({{at(0), at(2)}}));
        QCOMPARE(joinClusters({{at(1) + 15min + 1s, at(2)}, first}).size(), 2);
    }
};

READERDESK_TEST(IncidentTest)

} // namespace readerdesk::testing

#include "incident_test.moc"
