#include "models/core/failure.h"
#include "models/domain/reader/query.h"
#include "models/wording/reader/parse_link.h"
#include "tests/support/runner.h"

using namespace readerdesk;

class ParseLinkTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheReaderHoweverTheLinkWasFilledIn_data() {
        QTest::addColumn<QString>("sought");
        const auto row = [](const char* link, const char* sought) { QTest::newRow(link) << QString(sought); };
        row("readerdesk://reader/ada@example.test", "ada@example.test");
        row("readerdesk://reader/ada@example.test/", "ada@example.test");
        row("READERDESK://Reader/ada%40example.test", "ada@example.test");
        row("readerdesk://ada@example.test/", "ada@example.test");
        row("readerdesk:reader@example.test", "reader@example.test");
        row("readerdesk://reader/ada+news@example.test", "ada+news@example.test");
        row("readerdesk://reader/ada+news%40example.test", "ada+news@example.test");
        row("readerdesk://reader/ada%2Bnews%40example.test", "ada+news@example.test");
        row("readerdesk://reader/ada%252Bnews%2540example.test", "ada+news@example.test");
        row("readerdesk://reader/ada%20news@example.test", "ada+news@example.test");
        row("readerdesk://reader/o&#39;neil@example.test", "o'neil@example.test");
        row("readerdesk://reader/zo%C3%AB@example.test", "zoë@example.test");
        row("readerdesk://reader/Ada+Lovelace", "Ada Lovelace");
        row("readerdesk://reader/id:4242/?env=production&yes=1#top", "4242");
        row("readerdesk://cus_Q81abc/", "cus_Q81abc");
    }

    void findsTheReaderHoweverTheLinkWasFilledIn() {
        const QList<Query> found = queriesIn(queryToOpen(QTest::currentDataTag()));
        QCOMPARE(found.size(), 1);
        QTEST(found.first().value, "sought");
    }

    void leavesAnyOtherTextAsItIs() { QCOMPARE(queryToOpen(" Ada ada@example.test/ "), "Ada ada@example.test/"); }

    void refusesALinkThatNamesNobody_data() {
        QTest::addColumn<QString>("link");
        QTest::addColumn<QString>("complaint");
        QTest::addRow("empty") << "readerdesk://reader/" << "names nobody";
        QTest::addRow("bare") << "readerdesk://" << "names nobody";
        QTest::addRow("Liquid") << "readerdesk://reader/%7B%7Bticket.requester.email%7D%7D" << "names nobody";
        QTest::addRow("a variable") << "readerdesk://reader/{%customer.email%}" << "names nobody";
        QTest::addRow("long") << "readerdesk://reader/" + QString(maxLinkLength, 'a') << "longer than";
    }

    void refusesALinkThatNamesNobody() {
        QFETCH(QString, link);
        QFETCH(QString, complaint);
        try {
            QFAIL(qPrintable(queryToOpen(link)));
        } catch (const Failure& failure) {
            QCOMPARE(failure.kind(), FailureKind::Usage);
            QVERIFY2(failure.message.contains(complaint), qPrintable(failure.message));
        }
    }
};

READERDESK_TEST(ParseLinkTest)
#include "parse_link_test.moc"
