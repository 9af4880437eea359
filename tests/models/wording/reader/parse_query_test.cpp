#include "models/core/failure.h"
#include "models/domain/reader/query.h"
#include "models/wording/reader/parse_query.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {
class QueryTest : public QObject {
    Q_OBJECT

private slots:
    void pastedTextGivesTheCleanValue_data() {
        QTest::addColumn<QString>("pasted");
        QTest::addColumn<QString>("value");
        const QString email = "o'neil+news@mail.example.test";
        for (int number = 0;
             const char* form :
             {" %1\r\n", "Reader One <%1>", "\"One, Reader\" <%1>,", "mailto:%1?subject=Help", "Write to %1.", "“%1”",
              "\u200b%1\u00a0", "\ufeff%1", "[%1](mailto:%1)", "<mailto:%1|%1>", "`%1`", "'%1'", "Email:\t%1;"}) {
            QTest::addRow("email %d", ++number) << QString(form).arg(email) << email;
        }
        QTest::newRow("curly apostrophe") << "o’neil@example.test" << "o'neil@example.test";
        QTest::newRow("decomposed") << "u\u0308nal@example.test" << "ünal@example.test";
        QTest::newRow("an address like an id") << "sub_editor@example.test" << "sub_editor@example.test";
        QTest::newRow("dashboard") << "https://dashboard.stripe.com/acct_1/test/customers/cus_Q81?tab=evt_2#x"
                                   << "cus_Q81";
        QTest::newRow("dashboard search")
            << "https://dashboard.stripe.com/search?query=a%40example.test" << "a@example.test";
        QTest::newRow("an object's events")
            << "https://dashboard.stripe.com/events?related_object=sub_1Ab" << "sub_1Ab";
        QTest::newRow("from JSON") << "\"subscription\": \"sub_1Ab\"," << "sub_1Ab";
        QTest::newRow("client secret") << "pi_3Ab_secret_xyz" << "pi_3Ab";
        QTest::newRow("uuid") << "{0F8FAD5B-D9CB-469F-A165-70867728950E}" << "0f8fad5b-d9cb-469f-a165-70867728950e";
        QTest::newRow("uuid without hyphens") << " 0F8FAD5BD9CB469FA16570867728950E\n"
                                              << "0f8fad5b-d9cb-469f-a165-70867728950e";
        QTest::newRow("beside a checksum") << "cus_1Ab 0f8fad5bd9cb469fa16570867728950e" << "cus_1Ab";
    }

    void pastedTextGivesTheCleanValue() {
        QFETCH(QString, pasted);
        QFETCH(QString, value);
        const QList<Query> queries = parseQueries(pasted);
        QCOMPARE(queries.size(), 1);
        QCOMPARE(queries.first().value, value);
    }

    void whatHoldsNoQueryOrTooMuchIsRefused() {
        QVERIFY_THROWS_EXCEPTION(Failure, parseQueries("please help"));
        QVERIFY_THROWS_EXCEPTION(Failure, parseQueries(QString(maxQueryLength, ' ') + "cus_1"));
        QVERIFY_THROWS_EXCEPTION(Failure, parseQueries("cus_1 cus_2 cus_3 cus_4 cus_5 cus_6"));
        QVERIFY_THROWS_EXCEPTION(Failure, parseId("cus_1", Query::Kind::Event));
    }
};

READERDESK_TEST(QueryTest)

} // namespace readerdesk::testing

#include "parse_query_test.moc"
