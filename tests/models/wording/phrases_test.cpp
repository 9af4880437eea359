#include "models/wording/money.h"
#include "models/wording/phrases.h"
#include "models/wording/times.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

class PhrasesTest : public QObject {
    Q_OBJECT

private slots:
    void moneyFollowsStripesMinorUnits() {
        QCOMPARE(moneyText(900, "usd"), "$9.00");
        QCOMPARE(moneyText(900, "jpy"), "¥900");
        QCOMPARE(moneyText(9000, "kwd"), "9.000 KWD");
        QCOMPARE(moneyText(900, "isk"), "9.00 ISK");
    }

    void aCountTakesItsPluralAndItsSeparators() {
        QCOMPARE(durationText(1h), "1 hour");
        QCOMPARE(durationText(2h), "2 hours");
        QCOMPARE(durationText(0s), "0 seconds");
        QCOMPARE(numberText(12'400), "12,400");
    }
};

READERDESK_TEST(PhrasesTest)

} // namespace readerdesk::testing

#include "phrases_test.moc"
