#include "models/domain/pipeline/health.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

class HealthRulesTest : public QObject {
    Q_OBJECT

    using Edit = std::function<void(HealthFacts&)>;

    static Instant now() { return fromUnix(1'780'002'000); }

    /// Ten events that arrived and took effect, with `edits` laid over them.
    static Health assessed(const QList<Edit>& edits) {
        HealthFacts facts{.now = now(),
                          .endpoint = Endpoint{.enabled = true, .enabledEvents = {"*"}, .apiVersion = "2024-06-20"},
                          .probe = Probe{400},
                          .lastHour = HourOfEvents{.recorded = 10},
                          .counts = {.arrivals = 10, .actedOn = 10, .lastDay = {.handled = 10}, .outboxRows = 10},
                          .clocks = {1s, -1s},
                          .runs = RunCover(),
                          .site = {.actedOn = {{"invoice.paid", "paid"}},
                                   .traits = {.periodFrom = PeriodFrom::TopLevel,
                                              .log = EventLog::All,
                                              .needsPlan = true,
                                              .unsignedAnswers = {400},
                                              .noSecretAnswer = 503},
                                   .stores = {Field::PeriodEnd},
                                   .hasOutbox = true}};
        for (const Edit& edit : edits) {
            edit(facts);
        }
        return assessHealth(facts);
    }

    static Edit events(qint64 recorded, qint64 missing) {
        return [=](HealthFacts& facts) {
            facts.lastHour = HourOfEvents{.recorded = recorded, .missing = missing};
            facts.lastHour->lastMiss = missing > 0 ? MaybeInstant(now() - 10min) : std::nullopt;
        };
    }
    static Edit probe(int status) {
        return [=](HealthFacts& facts) { facts.probe = Probe{status}; };
    }
    static Edit withoutEffect(qint64 rows) {
        return [=](HealthFacts& facts) { facts.counts.noEffect = rows; };
    }
    static Edit ping(Duration ago, Outcome outcome = Outcome::Ignored) {
        return [=](HealthFacts& facts) { facts.lastPing = Ping{"evt_ping", now() - ago, outcome}; };
    }
    static Edit clocks(std::optional<Duration> endpoint, std::optional<Duration> database) {
        return [=](HealthFacts& facts) { facts.clocks = {endpoint, database}; };
    }
    static Edit price(const UnplannedPrice& found) {
        return [=](HealthFacts& facts) { facts.prices.prices.append(found); };
    }
    static Edit runs(qint64 links, std::optional<Duration> ago) {
        return
            [=](HealthFacts& facts) { facts.runs = RunCover{links, ago ? MaybeInstant(now() - *ago) : std::nullopt}; };
    }
    static void disabled(HealthFacts& facts) { facts.endpoint->enabled = false; }
    static void unlisted(HealthFacts& facts) { facts.lastHour.reset(); }
    static void noStripe(HealthFacts& facts) {
        facts.endpoint.reset();
        facts.probe.reset();
        facts.lastHour.reset();
    }

private slots:
    void theStateIsTheFirstThatFits() {
        using enum HealthState;
        struct Case {
            const char* name;
            QList<Edit> edits;
            HealthState state;
            Suspect suspect = Suspect::None;
        };
        const Edit lost = events(2, 8);
        const QList<Case> cases = {
            {"all arrived", {}, Healthy},
            {"nothing was made", {events(0, 0)}, Quiet},
            {"only other types", {events(0, 0), [](HealthFacts& facts) { facts.lastHour->notSubscribed = 3; }}, Quiet},
            {"half are missing", {events(5, 5)}, Healthy},
            {"half had no effect", {withoutEffect(5)}, Healthy},
            {"a firewall stops only our probe", {probe(0)}, Healthy},
            {"most had no effect", {withoutEffect(6)}, NotActing},
            {"lost outranks no effect", {lost, withoutEffect(10)}, Refusing, Suspect::Secret},
            {"lost, no answer", {lost, probe(0)}, NotDelivering, Suspect::Unreachable},
            {"lost, a redirect", {lost, probe(301)}, NotDelivering, Suspect::Unreachable},
            {"no secret outranks lost", {lost, probe(503)}, Unconfigured},
            {"disabled outranks all", {lost, probe(503), disabled}, NotDelivering},
            {"lost, the site's clock", {lost, clocks(-6min, 0s)}, Refusing, Suspect::Clock},
            {"lost, a clock within tolerance", {lost, clocks(4min, 9min)}, Refusing, Suspect::Secret},
            {"lost, then a ping", {lost, ping(1min)}, Refusing, Suspect::Mended},
            {"a ping, then lost", {lost, ping(20min)}, Refusing, Suspect::Secret},
            {"lost, then a ping that failed", {lost, ping(1min, Outcome::Failed)}, Refusing, Suspect::Secret},
            {"lost, and delivered",
             {lost, [](HealthFacts& facts) { facts.lastHour->missingDelivered = 8; }},
             Refusing,
             Suspect::Intermediary},
            {"never sent, whatever a ping does",
             {lost, ping(1min), [](HealthFacts& facts) { facts.lastHour->missingUnsent = 8; }},
             Refusing,
             Suspect::Unsubscribed},
            {"unlisted", {unlisted}, Unverified},
            {"unlisted, disabled", {unlisted, disabled}, NotDelivering},
            {"unlisted, no secret", {unlisted, probe(503)}, Unconfigured},
            {"unlisted, no effect", {unlisted, withoutEffect(6)}, NotActing},
            {"no Stripe", {noStripe}, Unverified},
        };
        for (const Case& each : cases) {
            const Health health = assessed(each.edits);
            QVERIFY2(health.state == each.state, each.name);
            QVERIFY2(health.suspect == each.suspect, each.name);
            QVERIFY2(health.needsAttention() == (each.state != Healthy && each.state != Quiet), each.name);
            QVERIFY2((health.tone() == Tone::Problem) == (health.needsAttention() && each.state != Unverified),
                     each.name);
        }
    }

    void eachCheckGivesItsResultAndAProblemNeedsAttention() {
        using enum CheckResult;
        using Kind = CheckKind;
        struct Case {
            const char* name;
            QList<Edit> edits;
            CheckKind kind;
            CheckResult result;
        };
        const Edit pricesUnlisted = [](HealthFacts& facts) { facts.prices.whyUnlisted = "403"; };
        const UnplannedPrice paid{.id = "price_a", .unserved = 1, .counted = true};
        const UnplannedPrice addOn{.id = "price_a", .ours = true, .onSale = true, .trailing = 1, .counted = true};
        const QList<Case> cases = {
            {"one lost", {events(9, 1)}, Kind::Arrivals, Warning},
            {"no answer", {probe(0)}, Kind::Probe, Warning},
            {"a type is lacking",
             {[](HealthFacts& facts) { facts.endpoint->enabledEvents = {"ping"}; }},
             Kind::EventTypes,
             Problem},
            {"no ping", {}, Kind::Ping, Note},
            {"a ping", {ping(1h)}, Kind::Ping, Fine},
            {"a ping before a loss", {ping(1h), events(9, 1)}, Kind::Ping, Note},
            {"an unfinished ping", {ping(1h, Outcome::Unprocessed)}, Kind::Ping, Warning},
            {"clocks agree", {}, Kind::Clocks, Fine},
            {"a clock is only a hint", {clocks({}, -2h)}, Kind::Clocks, Warning},
            {"no time from Stripe", {clocks({}, {})}, Kind::Clocks, NotChecked},
            {"the new shape",
             {[](HealthFacts& facts) { facts.endpoint->apiVersion = "2025-03-31.basil"; }},
             Kind::ApiVersion,
             Warning},
            {"one without effect", {withoutEffect(1)}, Kind::Effect, Warning},
            {"one failed", {[](HealthFacts& facts) { facts.counts.lastDay.failed = 1; }}, Kind::Outcomes, Warning},
            {"no outbox row",
             {[](HealthFacts& facts) { facts.counts.handledWithoutOutbox = 1; }},
             Kind::Outbox,
             Warning},
            {"a null period", {[](HealthFacts& facts) { facts.counts.nullPeriods = 1; }}, Kind::Periods, Warning},
            {"a paid price", {price(paid)}, Kind::PaidPrices, Problem},
            {"a paid price, and no list", {price(paid), pricesUnlisted}, Kind::PaidPrices, Problem},
            {"no list", {pricesUnlisted}, Kind::UnsoldPrices, NotChecked},
            {"an uncounted price", {price({.id = "price_a"})}, Kind::PaidPrices, NotChecked},
            {"an add-on is served", {price(addOn)}, Kind::PaidPrices, Fine},
            {"an add-on is sold", {price(addOn)}, Kind::UnsoldPrices, Fine},
            {"on sale", {price({.ours = true, .onSale = true, .counted = true})}, Kind::UnsoldPrices, Warning},
            {"another's on sale", {price({.onSale = true, .counted = true})}, Kind::UnsoldPrices, Fine},
            {"no link, no run", {}, Kind::Runs, Note},
            {"a link, no run", {runs(1, {})}, Kind::Runs, Problem},
            {"a link, an old run", {runs(1, 49h)}, Kind::Runs, Problem},
            {"a link, a run", {runs(1, 47h)}, Kind::Runs, Fine},
            {"a first item with no plan", {price({.leading = 1, .counted = true})}, Kind::Runs, Problem},
            {"no ledger", {[](HealthFacts& facts) { facts.runs.reset(); }}, Kind::Runs, NotChecked},
        };
        for (const Case& each : cases) {
            const Health health = assessed(each.edits);
            QVERIFY2(health.state == HealthState::Healthy, each.name);
            QVERIFY2(health.result(each.kind) == each.result, each.name);
            QVERIFY2(health.needsAttention() == (each.result == Problem), each.name);
            QVERIFY2(each.result != Problem || health.checks.first().kind == each.kind, each.name);
        }
    }
};

READERDESK_TEST(HealthRulesTest)

} // namespace readerdesk::testing

#include "health_rules_test.moc"
