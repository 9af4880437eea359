#include "models/domain/pipeline/parked.h"
#include "models/domain/pipeline/resolve.h"
#include "models/domain/pipeline/tracing.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

class LockoutTest : public QObject {
    Q_OBJECT

    const Instant m_start = fromUnix(1'780'000'000);
    const Rules m_rules{.access = {.untilPeriodEnd = true},
                        .catalogue = {{{.id = "plan", .priceId = "price_ours"}}},
                        .vocabulary = {.ignoreReasons = {{"terminal", {{}, true, IgnoreMeaning::Terminal}},
                                                         {"stranger", {{}, false, IgnoreMeaning::UnknownCustomer}},
                                                         {"no_plan", {{}, false, IgnoreMeaning::UnknownPlan}}},
                                       .traits = {.log = EventLog::All,
                                                  .lateEvent = LateEvent::Dropped,
                                                  .rerunsFailed = false,
                                                  .needsPlan = true},
                                       .hasOutbox = true},
                        .now = m_start + 100h};

    /// From "sub_1 updated active 5 price_other": the hour is the fourth word, and a status of ? is not known.
    EventDigest eventFrom(const QString& text) const {
        const QStringList words = text.split(' ');
        return {.id = text,
                .type = words[1].contains('.') ? words[1] : "customer.subscription." + words[1],
                .created = m_start + 1h * words[3].toInt(),
                .clues = {words[0], {}, "cus_1"},
                .status = words[2] == u"?" ? QString() : words[2],
                .priceIds = {words.value(4, "price_ours")}};
    }

    /// Traces the first event. A row reads "sub_1 active 5 200", with the hours of its marker and its period's end.
    TracedEvent trace(const QStringList& rows, const QStringList& events, bool known = true) const {
        const ReaderId id("reader");
        TraceFacts facts;
        if (known) {
            facts.owners = {.readers = {{id, {.id = id, .customerId = "cus_1"}}}, .byCustomer = {{"cus_1", id}}};
        }
        for (const QString& row : rows) {
            const QStringList words = row.split(' ');
            facts.rowsByReader[id].append(
                {.stripeId = words[0],
                 .state = {.status = words[1], .period = {{}, m_start + 1h * words[3].toInt()}},
                 .marker = m_start + 1h * words[2].toInt()});
        }
        Sightings seen;
        for (const QString& event : events) {
            seen.add(eventFrom(event), m_rules);
        }
        TracedEvent traced{eventFrom(events.first()), Receipt{.outcome = Outcome::Ignored, .reason = "terminal"}};
        traceToReader(traced, facts, seen, m_rules);
        return traced;
    }

    TracedEvent parkedRow(const QString& reader, Outcome outcome, const QString& reason) const {
        return {.event = {.id = "evt_" + reader, .type = "customer.subscription.updated", .created = m_start},
                .receipt = Receipt{.outcome = outcome, .reason = reason},
                .readerId = ReaderId(reader),
                .access = ReaderAccess::HasAccess};
    }

private slots:
    void lockedOutIsEntitledAndWithoutAccess_data() {
        QTest::addColumn<QStringList>("rows");
        QTest::addColumn<QStringList>("events");
        QTest::addColumn<bool>("known");
        QTest::addColumn<QString>("access");
        const auto row = [](const char* name, const QStringList& rows, const QStringList& events, bool known,
                            const QString& access) { QTest::newRow(name) << rows << events << known << access; };
        const QString renewal = "sub_1 updated active 50";
        row("lapsed", {"sub_1 active 0 50"}, {renewal}, true, "locked_out");
        row("lapsed, then left", {"sub_1 active 0 50"}, {renewal, "sub_1 deleted canceled 60"}, true, "no_access");
        row("left in the same second", {"sub_1 active 0 50"}, {renewal, "sub_1 deleted ? 50"}, true, "no_access");
        row("paused, then resumed", {"sub_1 active 0 50"}, {"sub_1 updated paused 40", renewal}, true, "locked_out");
        row("lapsed again after a mend", {"sub_1 active 70 80"}, {renewal}, true, "locked_out");
        row("another row grants", {"sub_1 active 0 50", "sub_2 active 0 200"}, {renewal}, true, "has_access");
        row("canceled by hand", {"sub_1 canceled 0 50"}, {renewal}, true, "locked_out");
        row("canceled by a later event", {"sub_1 canceled 60 50"}, {renewal}, true, "no_access");
        row("left, and came back unstored", {"sub_1 canceled 60 50"}, {renewal, "sub_2 created active 70"}, true,
            "locked_out");
        row("never paid", {}, {"sub_1 created incomplete 50"}, true, "no_access");
        row("paid at once", {}, {"sub_1 created incomplete 50", renewal}, true, "locked_out");
        row("a paid invoice with no row", {}, {"sub_1 invoice.paid ? 50"}, true, "locked_out");
        row("a failed invoice with no row", {}, {"sub_1 invoice.payment_failed ? 50"}, true, "no_access");
        row("a last invoice", {"sub_1 canceled 40 50"}, {"sub_1 invoice.paid ? 50"}, true, "no_access");
        row("an unknown payer", {}, {renewal}, false, "locked_out");
        row("an unknown payer who left", {}, {renewal, "sub_1 deleted canceled 60"}, false, "unknown");
        row("another product's customer", {}, {renewal + " price_other"}, false, "unknown");
    }

    void lockedOutIsEntitledAndWithoutAccess() {
        QFETCH(QStringList, rows);
        QFETCH(QStringList, events);
        QFETCH(bool, known);
        QFETCH(QString, access);
        QCOMPARE(codeOf(trace(rows, events, known).access), access);
    }

    void anEventOnACanceledRowIsHarmlessOnlyIfStripeEndedItToo() {
        const QString renewal = "sub_1 updated active 50";
        QVERIFY(!trace({"sub_1 canceled 0 50"}, {renewal}).harmless);
        QVERIFY(!trace({"sub_1 canceled 0 50", "sub_2 active 0 200"}, {renewal}).harmless);
        QVERIFY(trace({"sub_1 canceled 50 50"}, {renewal}).harmless);
        QVERIFY(trace({"sub_1 canceled 0 50"}, {renewal, "sub_1 deleted canceled 60"}).harmless);
        QVERIFY(trace({"sub_1 canceled 0 50"}, {"sub_1 deleted canceled 60", "sub_2 created active 70"}).harmless);
    }

    void aResolveCoversOnlyWhatHadHappened() {
        const Receipt failed{.receivedAt = m_start, .outcome = Outcome::Failed, .processedAt = m_start + 2h};
        Receipt again = failed;
        again.processedAt = m_start + 3h;
        // Billing's clock is an hour ahead of the ledger's.
        const Resolution ofFailure{.at = m_start + 1h, .outcome = "failed", .triedAt = failed.processedAt};
        QVERIFY(ofFailure.covers(failed));
        QVERIFY(!ofFailure.covers(again));
        const Resolution ofLoss{.at = m_start + 9h, .outcome = "no_row"};
        QVERIFY(ofLoss.covers(std::nullopt));
        QVERIFY(!ofLoss.covers(failed));
        const Resolution withoutRowTime{.at = m_start + 150min, .outcome = "failed"};
        QVERIFY(withoutRowTime.covers(failed));
        QVERIFY(!withoutRowTime.covers(again));
    }

    void aResolveIsNotRecordedOverWhatChangedAfterItsPreview() {
        const TracedEvent previewed = parkedRow("a", Outcome::Unprocessed, {});
        const auto after = [&](const std::function<void(TracedEvent&)>& change) {
            TracedEvent now = previewed;
            change(now);
            return codeOf(confirmResolve({previewed}, now));
        };
        QCOMPARE(after([](TracedEvent&) {}), "recorded");
        QCOMPARE(after([](TracedEvent& now) { now.receipt->outcome = Outcome::Failed; }), "changed_meanwhile");
        QCOMPARE(after([](TracedEvent& now) { now.access = ReaderAccess::LockedOut; }), "changed_meanwhile");
        QCOMPARE(after([](TracedEvent& now) { now.resolution = Resolution(); }), "already_resolved");
    }

    void eachCauseHasItsNextStep() {
        const auto step = [&](const TracedEvent& row) {
            ParkedTally tally(m_rules.vocabulary, {}, m_start);
            tally.add(row);
            return codeOf(tally.queue().groups.first().nextStep);
        };
        QCOMPARE(step(parkedRow("a", Outcome::Unprocessed, {})), "resend");
        QCOMPARE(step(parkedRow("a", Outcome::Ignored, "stranger")), "link_customer");
        QCOMPARE(step(parkedRow("a", Outcome::Ignored, "no_plan")), "add_plan");
        QCOMPARE(step(parkedRow("a", Outcome::Ignored, "terminal")), "escalate");
        TracedEvent failed = parkedRow("a", Outcome::Failed, "Oops");
        QCOMPARE(step(failed), "reconcile");
        failed.mend = Mend::Repair;
        QCOMPARE(step(failed), "resolve");
        failed.access = ReaderAccess::LockedOut;
        QCOMPARE(step(failed), "reconcile");
        failed = parkedRow("a", Outcome::Failed, "Oops");
        failed.event.type = "invoice.paid";
        QCOMPARE(step(failed), "review");
    }

    void resolvedRowsTakeNoRoomAndStillCountTheirReaders() {
        ParkedTally tally(m_rules.vocabulary, {.mostRowsKept = 10}, m_start);
        for (int index = 0; index < 300; ++index) {
            TracedEvent row = parkedRow(QString::number(index), Outcome::Failed, "Oops");
            row.access = ReaderAccess::LockedOut;
            row.resolution = index < 200 ? std::optional(Resolution()) : std::nullopt;
            tally.add(row);
        }
        const ParkedQueue queue = tally.queue();
        QCOMPARE(queue.rows, 100);
        QCOMPARE(queue.resolved, 200);
        QCOMPARE(queue.lockedOut, 300);
        QCOMPARE(queue.groups.first().readers.lockedOut, 300);
        QCOMPARE(queue.groups.first().count, 100);
        QCOMPARE(countUnresolved(queue.groups.first().rows), ParkedTally::rowsAlwaysKept + 10);
    }

    void errorsThatAllDifferShareTheLastGroup() {
        ParkedTally tally(m_rules.vocabulary, {}, m_start);
        for (int index = 0; index < ParkedTally::mostCauses + 50; ++index) {
            tally.add(parkedRow("a", Outcome::Failed, QString("No ") + QChar(0x4E00 + index)));
        }
        QCOMPARE(tally.queue().groups.size(), ParkedTally::mostCauses + 1);
        QCOMPARE(tally.queue().groups.first().count, 50);
    }
};

READERDESK_TEST(LockoutTest)

} // namespace readerdesk::testing

#include "lockout_test.moc"
