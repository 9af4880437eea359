#include "models/domain/pipeline/event_sequel.h"
#include "models/domain/pipeline/health.h"
#include "models/domain/pipeline/parked.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

/// The pipeline's rules, for each habit that a site can have. Times are hours.
class TraitsRulesTest : public QObject {
    Q_OBJECT

    static Instant at(double hour) { return fromUnix(1'780'002'000 + static_cast<qint64>(hour * 3600)); }

    static Traits habit(const QString& name) {
        return {.writesFrom = name == u"fresh" ? WritesFrom::FreshRead : WritesFrom::Payload,
                .lateEvent = name == u"fresh"   ? LateEvent::Harmless
                             : name == u"drops" ? LateEvent::Dropped
                                                : LateEvent::Overwrites,
                .updateWithoutRow =
                    name == u"steals" ? UpdateWithoutRow::OverwritesAnother : UpdateWithoutRow::MakesRow,
                .oneRowPerReader = name == u"flag"};
    }

    /// From "sub_1 active 5".
    static EventDigest update(const QString& text) {
        const QStringList words = text.split(' ');
        return {.type = "customer.subscription.updated",
                .created = at(words[2].toDouble()),
                .clues = {words[0], {}, "cus_1"},
                .status = words[1],
                .priceIds = {words.value(3, "price_a")},
                .periodEnd = at(words.value(4, "100").toDouble())};
    }

    static HealthFacts quietSite(const Vocabulary& site) {
        return {.now = at(0),
                .endpoint = Endpoint{.enabled = true, .enabledEvents = {"*"}, .apiVersion = "2024-06-20"},
                .probe = Probe{400},
                .lastHour = HourOfEvents(),
                .clocks = {0s, 0s},
                .runs = RunCover(),
                .site = site};
    }

private slots:
    void theSequelOfAnEvent_data() {
        QTest::addColumn<QString>("habit");
        QTest::addColumn<QString>("row"); // With the hour of its last write, if it keeps one
        QTest::addColumn<QStringList>("events");
        QTest::addColumn<bool>("allKnown");
        QTest::addColumn<QString>("sequel");
        const auto add = [](const char* name, const char* habit, const char* row, const QString& events, bool allKnown,
                            const char* sequel) {
            QTest::newRow(name) << habit << row << events.split(", ") << allKnown << sequel;
        };
        add("shown", "overwrites", "sub_1 active", "sub_1 active 5", true, "");
        add("another status", "overwrites", "sub_1 past_due", "sub_1 active 5", true, "lacking");
        add("another price", "overwrites", "sub_1 active", "sub_1 active 5 price_b", true, "lacking");
        add("a later period", "overwrites", "sub_1 active", "sub_1 active 5 price_a 200", true, "lacking");
        add("no row", "overwrites", "", "sub_1 active 5", true, "lacking");
        add("no row, and none due", "overwrites", "", "sub_1 incomplete 5", true, "");
        add("overtaken", "overwrites", "sub_1 unpaid", "sub_1 active 5, sub_1 unpaid 6", true, "overtaken harms");
        add("both lost", "overwrites", "sub_1 past_due", "sub_1 active 5, sub_1 unpaid 6", true, "lacking harms");
        add("an old payload came late", "overwrites", "sub_1 past_due 9", "sub_1 active 5", true, "lacking");
        add("written since, by we know not what", "overwrites", "sub_1 past_due 9", "sub_1 active 5", false,
            "overtaken harms");
        add("written by the event before it", "overwrites", "sub_1 incomplete 5.001", "sub_1 active 5", false,
            "lacking");
        add("read afresh since", "fresh", "sub_1 past_due 9", "sub_1 active 5", true, "overtaken");
        add("read afresh before", "fresh", "sub_1 past_due 4", "sub_1 active 5, sub_1 unpaid 6", true, "lacking");
        add("a marker past it", "drops", "sub_1 unpaid 6", "sub_1 active 5", false, "overtaken");
        add("a marker before it", "drops", "sub_1 unpaid 4", "sub_1 active 5, sub_1 unpaid 6", true, "");
        add("it would take another's row", "steals", "sub_2 active", "sub_1 active 5", true, "lacking harms");
        add("a flag that is off", "flag", "- canceled", "sub_1 active 5", true, "lacking");
        add("a flag that is still on", "flag", "- active", "sub_1 canceled 5", true, "lacking");
        add("a flag for another subscription", "flag", "- active", "sub_1 canceled 5, sub_2 active 3", true, "");
        add("a flag set since", "flag", "- active", "sub_1 canceled 5, sub_2 active 6", true, "overtaken harms");
    }

    void theSequelOfAnEvent() {
        QFETCH(QString, habit);
        QFETCH(QString, row);
        QFETCH(QStringList, events);
        QFETCH(bool, allKnown);
        const Rules rules{.access = {.statuses = {"active"}},
                          .catalogue = Catalogue::of({}, false),
                          .vocabulary = {.traits = TraitsRulesTest::habit(habit),
                                         .stores = {Field::Status, Field::Plan, Field::PeriodEnd}},
                          .now = at(50)};
        SequelFacts facts;
        if (const QStringList words = row.split(' '); words.size() > 1) {
            const MaybeInstant written = words.size() > 2 ? MaybeInstant(at(words[2].toDouble())) : std::nullopt;
            facts.rows = withMarkers({{.stripeId = words[0] == u"-" ? QString() : words[0],
                                       .state = {words[1], "price_a", {{}, at(100)}},
                                       .marker = habit == u"drops" ? written : std::nullopt,
                                       .updatedAt = written}},
                                     rules.vocabulary.traits, allKnown ? rules.now : Instant::min());
        }
        for (const QString& event : events) {
            facts.sightings.append(*StatusSighting::of(update(event), rules));
        }
        const EventSequel sequel = sequelOf(update(events.first()), facts, rules);
        QTEST(QStringList({sequel.mend == Mend::LaterEvent ? "overtaken" : "", sequel.lacksEffect ? "lacking" : "",
                           sequel.resendHarms ? "harms" : ""})
                  .join(' ')
                  .simplified(),
              "sequel");
    }

    void anAttemptThatSucceededStandsForAllOfAnEventsRows() {
        const Receipt failed{at(1), Outcome::Failed, "deadlock"};
        const Receipt handled{at(2), Outcome::Handled};
        const Receipt again{at(3), Outcome::Failed, "timeout"};
        QCOMPARE(failed.joinedWith(handled).joinedWith(again).outcome, Outcome::Handled);
        QCOMPARE(again.joinedWith(failed), (Receipt{at(1), Outcome::Failed, "timeout", false, at(3)}));
    }

    void aResendIsTheNextStepOnlyWhereItWouldRunAndDoNoHarm() {
        using enum Outcome;
        const auto step = [](const Traits& traits, Outcome outcome, const QString& facts = {}) {
            ParkedTally tally({.traits = traits}, {}, at(facts == u"old" ? 800 : 10));
            tally.add({.event = {.type = facts == u"invoice" ? "invoice.paid" : "customer.subscription.updated",
                                 .created = at(0)},
                       .receipt = Receipt{.outcome = outcome},
                       .resendHarms = facts == u"harms"});
            return codeOf(tally.queue().groups.first().nextStep);
        };
        const Traits reruns{.log = EventLog::All};
        const Traits once{.log = EventLog::All, .rerunsFailed = false};
        const Traits queues{.log = EventLog::Unfinished};
        QCOMPARE(step(reruns, Failed), "resend");
        QCOMPARE(step(reruns, Failed, "invoice"), "resend");
        QCOMPARE(step(reruns, Failed, "harms"), "reconcile");
        QCOMPARE(step(reruns, Failed, "old"), "reconcile");
        QCOMPARE(step(once, Failed), "reconcile");
        QCOMPARE(step(once, Failed, "invoice"), "review");
        QCOMPARE(step(once, Unprocessed), "resend");
        QCOMPARE(step(queues, Unprocessed), "resend");
        QCOMPARE(step(queues, Unprocessed, "invoice"), "review");
    }

    void theProbeIsReadByTheSitesOwnAnswers() {
        const auto state = [](const QList<int>& usual, int noSecret, int status) {
            HealthFacts facts = quietSite({.traits = {.unsignedAnswers = usual, .noSecretAnswer = noSecret}});
            facts.probe = Probe{status};
            facts.lastHour->missing = 5;
            return codeOf(assessHealth(facts).state);
        };
        QCOMPARE(state({403}, 0, 403), "refusing");
        QCOMPARE(state({403}, 0, 400), "not_delivering");
        QCOMPARE(state({500}, 0, 500), "refusing");
        QCOMPARE(state({400}, 0, 503), "not_delivering");
        QCOMPARE(state({400}, 500, 500), "unconfigured");
        QCOMPARE(state({}, 0, 401), "refusing");
        QCOMPARE(state({}, 0, 404), "not_delivering");
        QCOMPARE(state({}, 0, 0), "not_delivering");
    }

    void withoutAFullLogTheStateRestsOnStripeAndOnTheRows() {
        for (const EventLog log : {EventLog::None, EventLog::Unfinished}) {
            const auto state = [log](const HourOfEvents& hour) {
                HealthFacts facts = quietSite({.traits = {.log = log, .unsignedAnswers = {400}}});
                facts.lastHour = hour;
                // Such a log holds only failures, so its rows are no sample.
                facts.counts = {.arrivals = 4, .actedOn = 4, .noEffect = 4};
                return codeOf(assessHealth(facts).state);
            };
            QCOMPARE(state({}), "quiet");
            QCOMPARE(state({.unlogged = 9}), "healthy");
            QCOMPARE(state({.unlogged = 9, .unjudged = 9}), "healthy");
            QCOMPARE(state({.missing = 3, .unlogged = 9}), "healthy");
            QCOMPARE(state({.missing = 3, .unlogged = 9, .unjudged = 8}), "refusing");
            QCOMPARE(state({.unlogged = 2, .compared = 2, .lackingEffect = 2}), "healthy");
            QCOMPARE(state({.unlogged = 5, .compared = 5, .lackingEffect = 3}), "not_acting");
        }
    }

    void aSiteGetsNoCheckOfWhatItLacks() {
        const auto further = [](const Vocabulary& site, bool ruleIsAssumed = true) {
            HealthFacts facts = quietSite(site);
            facts.ruleIsAssumed = ruleIsAssumed;
            QStringList codes;
            for (const HealthCheck& check : assessHealth(facts).checks) {
                codes.append(codeOf(check.kind));
            }
            codes.removeIf([](const QString& code) {
                return QStringList{"arrivals", "probe", "endpoint", "event_types", "clocks", "effect", "runs"}.contains(
                    code);
            });
            codes.sort();
            return codes.join(' ');
        };
        constexpr WritesFrom fresh = WritesFrom::FreshRead;
        QCOMPARE(further({}), "api_version sight");
        QCOMPARE(further({.traits = {.writesFrom = fresh, .log = EventLog::Unfinished}}), "outcomes sight");
        QCOMPARE(further({.traits = {.writesFrom = fresh, .log = EventLog::All}, .hasOutbox = true}),
                 "outbox outcomes ping");
        QCOMPARE(further({.traits = {.writesFrom = fresh, .needsPlan = true}, .stores = {Field::PeriodEnd}}),
                 "paid_prices periods sight unsold_prices");
        QCOMPARE(further({.traits = {.writesFrom = fresh, .needsPlan = true}, .unreadable = {"plans"}}), "sight");
        const Vocabulary leavesRule{.traits = {.writesFrom = fresh}, .words = {.ruleAdvice = "State it."}};
        QCOMPARE(further(leavesRule), "access_rule sight");
        QCOMPARE(further(leavesRule, false), "sight");
    }

    void theApiVersionMattersWhereTheSiteReadsOneShape() {
        const auto result = [](PeriodFrom periodFrom, const QString& version) {
            HealthFacts facts = quietSite({.traits = {.periodFrom = periodFrom}});
            facts.endpoint->apiVersion = version;
            return resultOf(CheckKind::ApiVersion, facts);
        };
        for (const PeriodFrom periodFrom : valuesOf<PeriodFrom>()) {
            QCOMPARE(result(periodFrom, "2024-06-20") == CheckResult::Warning, periodFrom == PeriodFrom::Items);
            QCOMPARE(result(periodFrom, "2025-03-31.basil") == CheckResult::Warning,
                     periodFrom == PeriodFrom::TopLevel);
        }
    }
};

READERDESK_TEST(TraitsRulesTest)

} // namespace readerdesk::testing

#include "traits_rules_test.moc"
