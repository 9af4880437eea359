#include "models/core/time.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

class TimeTest : public QObject {
    Q_OBJECT

private slots:
    void readsIsoAndPostgresTimes_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("instant");
        const auto row = [](const char* text, const char* instant) { QTest::addRow("“%s”", text) << text << instant; };
        row("2026-03-08T02:30:00Z", "2026-03-08T02:30:00.000000Z");
        row("2026-03-08 02:30:00.000123", "2026-03-08T02:30:00.000123Z");
        row("2026-03-08 02:30:59.999999+00", "2026-03-08T02:30:59.999999Z");
        row("2026-03-08T02:30:00.5-05:30", "2026-03-08T08:00:00.500000Z");
        row("2026-03-08T02:30+02", "2026-03-08T00:30:00.000000Z");
        row("1969-12-31 23:59:59.25+00", "1969-12-31T23:59:59.250000Z");
        row("infinity", "9999-12-31T00:00:00.000000Z");
        row("12026-03-08 02:30:00+00", "9999-12-31T00:00:00.000000Z");
        row("-infinity", "0001-01-02T00:00:00.000000Z");
        row("0044-03-15 12:00:00+00 BC", "0001-01-02T00:00:00.000000Z");
        for (const char* noTime : {"", "soon", "2026-03-08", "2026-02-30T00:00:00Z", "2026-03-08T02:30:00 or so"}) {
            row(noTime, "");
        }
    }

    void readsIsoAndPostgresTimes() {
        QFETCH(QString, text);
        const MaybeInstant instant = parseInstant(text);
        QTEST(instant ? preciseText(*instant) : QString(), "instant");
    }
};

READERDESK_TEST(TimeTest)

} // namespace readerdesk::testing

#include "time_test.moc"
