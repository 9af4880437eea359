#include "models/domain/draft/checks.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {
namespace {

using Spoil = std::function<void(SampledReader&)>;

const Instant checkedAt = fromUnix(1'767'268'800);

SampledReader soundReader(int number) {
    const QString customer = "cus_" + QString::number(number);
    const QString id = "sub_" + QString::number(number);
    const Period period{checkedAt - 24h, checkedAt + 24h};
    return {{.id = ReaderId(QString::number(number)), .email = "a@example.test", .customerId = customer},
            {{.stripeId = id, .state = {.status = "active", .planId = "1", .period = period}}},
            {{.id = id, .status = "active", .items = {{.priceId = "price_a", .period = period}}}},
            {customer, id},
            {}};
}

/// The checks of 40 readers, of whom the first `spoiled` are changed.
QList<SourceCheck> checksWith(int spoiled, const Spoil& spoil) {
    QList<SampledReader> sample;
    for (int number = 0; number < 40; ++number) {
        sample.append(soundReader(number));
        if (number < spoiled) {
            spoil(sample.last());
        }
    }
    Rules rules{.access = {.statuses = {"active", "trialing"}}, .now = checkedAt};
    rules.catalogue.plans = {{.id = "1", .priceId = "price_a"}};
    rules.vocabulary.traits.needsPlan = true;
    rules.vocabulary.stores = {Field::Status, Field::Plan, Field::PeriodEnd};
    return checkSample(sample, rules);
}

QList<WrongGuess> suspectsWith(int spoiled, const Spoil& spoil) {
    QList<WrongGuess> suspects;
    std::ranges::transform(checksWith(spoiled, spoil), std::back_inserter(suspects), &SourceCheck::suspect);
    suspects.removeAll(WrongGuess::None);
    return suspects;
}

} // namespace

class ChecksTest : public QObject {
    Q_OBJECT

private slots:
    void manyWrongReadersPointToTheProfileAndAFewDoNot() {
        const QList<std::pair<WrongGuess, Spoil>> faults = {
            {WrongGuess::Email, [](SampledReader& r) { r.reader.email = "ada"; }},
            {WrongGuess::Customer, [](SampledReader& r) { r.reader.customerId = "17"; }},
            {WrongGuess::Subscription, [](SampledReader& r) { r.rows[0].stripeId = "si_1"; }},
            {WrongGuess::Key, [](SampledReader& r) { r.unknownIds = r.askedIds; }},
            {WrongGuess::StatusWord, [](SampledReader& r) { r.rows[0].state.status = "live"; }},
            {WrongGuess::Status, [](SampledReader& r) { r.rows[0].state.status = "trialing"; }},
            {WrongGuess::TimeUnit, [](SampledReader& r) { r.rows[0].state.period.end = fromUnix(1'767'268); }},
            {WrongGuess::TimeZone, [](SampledReader& r) { *r.rows[0].state.period.end += 330min; }},
            {WrongGuess::PeriodEnd, [](SampledReader& r) { *r.rows[0].state.period.end -= 30 * 24h; }},
            {WrongGuess::Plan, [](SampledReader& r) { r.rows[0].state.planId = "Gold"; }},
            {WrongGuess::Grants, [](SampledReader& r) { r.rows[0].grants = false; }}};
        for (const auto& [suspect, spoil] : faults) {
            QCOMPARE(suspectsWith(30, spoil).value(0), suspect);
            QCOMPARE(suspectsWith(3, spoil), QList<WrongGuess>());
        }
    }

    void aZoneIsToldByItsOffset() {
        const auto checks = checksWith(40, [](SampledReader& r) { *r.rows[0].state.period.end -= 5h; });
        QCOMPARE(std::ranges::find(checks, SampleCheck::Times, &SourceCheck::kind)->offset, -300min);
    }

    void aStatusThatTheSiteTreatsOtherwisePointsToTheRule() {
        const SourceCheck access = checksWith(5, [](SampledReader& r) {
                                       r.subscriptions[0].status = r.rows[0].state.status = "past_due";
                                       r.rows[0].grants = true;
                                   }).last();
        QCOMPARE(access.suspect, WrongGuess::Rule);
        QCOMPARE(access.about, "past_due");
    }

    void giftsAndUnaskedReadersAreNotCounted() {
        const auto gift = [](SampledReader& r) {
            r.subscriptions.clear();
            r.rows[0].isGift = true;
        };
        QCOMPARE(checksWith(15, gift).last().looked, 25);
        const auto unasked = [](SampledReader& r) { r = {r.reader, r.rows, {}, {}, {}}; };
        QCOMPARE(checksWith(40, unasked).last().result(), SampleResult::NotChecked);
        QVERIFY(!anyFailed(checksWith(40, unasked)));
    }
};

READERDESK_TEST(ChecksTest)

} // namespace readerdesk::testing

#include "checks_test.moc"
