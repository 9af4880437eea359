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
        for (int number = 0; const char* form : {" %1\r\n",
                                                 "Reader One <%1>",
                                                 "\"One, Reader\" <%1>,",
                                                 "mailto:%1?subject=Help",
                                                 "Write to %1.",
                                                 "“%1”",
                                                 "\u200b%1\u00a0",
                                                 "\ufeff%1",
                                                 "[%1](mailto:%1)",
                                                 "<mailto:%1|%1>",
                                                 "`%1`",
                                                 "'%1'",
                                                 "Email:\t%1;",
                                                 "_%1_",
                                                 "**%1**",
                                                 "*_%1_*",
                                                 "~~%1~~",
                                                 "„%1“",
                                                 "«%1»",
                                                 "「%1」",
                                                 "（%1）",
                                                 "邮箱：%1",
                                                 "邮箱%1给",
                                                 "%1입니다",
                                                 "email=%1",
                                                 "a=1&email=%1&b=2",
                                                 "•%1",
                                                 "- %1",
                                                 "Name—%1",
                                                 "Name--%1--thanks",
                                                 "📧%1",
                                                 "&lt;%1&gt;",
                                                 "&amp;quot;%1&amp;quot;",
                                                 "<td>%1</td>",
                                                 "|%1|",
                                                 "{\"to\":\"Hi\\n%1\"}",
                                                 "¿%1?",
                                                 "https://admin.example.test/users/%1/edit"}) {
            QTest::addRow("email %d", ++number) << QString(form).arg(email) << email;
        }
        QTest::newRow("curly apostrophe") << "o’neil@example.test" << "o'neil@example.test";
        for (const char* spelled : {"o&#39;neil@example.test", "o&amp;#x27;neil&commat;example.test",
                                    "o%27neil%40example.test", "o'<b>neil</b>@example.test", "o'ne=\r\nil@example.test",
                                    "o'neil [at] example [dot] test", "o'neil＠example.test"}) {
            QTest::newRow(spelled) << spelled << "o'neil@example.test";
        }
        const QString wrapped = "https%3A%2F%2Fdashboard.stripe.com%2Fcustomers%2Fcus_Q81";
        for (int number = 0;
             const QString& link :
             {"https://safelinks.example.test/?url=" + wrapped + "&data=05%7Cagent%40example.test",
              "https://search.example.test/url?q=" + wrapped + "&sa=D",
              QString("https://filter.example.test/v2/url?u=https-3A__dashboard.stripe.com_customers_cus-5FQ81&d=1"),
              QString("https://filter.example.test/v3/__https://dashboard.stripe.com/customers/cus_Q81__;!!a$"),
              QString("cus\\_Q81"), QString("_cus_Q81_")}) {
            QTest::addRow("wrapped %d", ++number) << link << "cus_Q81";
        }
        QTest::newRow("a filter") << "https://dashboard.stripe.com/customers?email=a%40example.test&status=all"
                                  << "a@example.test";
        QTest::newRow("an accent's entity") << "j&uuml;rgen@example.test" << "jürgen@example.test";
        QTest::newRow("own id") << queryFor(ReaderId("Zq 4/2")) << "Zq 4/2";
        QTest::newRow("a ticket's id") << "ID: 48213\nFrom: a@example.test" << "a@example.test";
        QTest::newRow("own id, as typed") << "ID: 48213 " << "48213";
        QTest::newRow("a date is no number") << "a@example.test on 2026-12-23, call 555-123-4567" << "a@example.test";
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
        QTest::newRow("beside a checksum") << "cus_1Ab 0f8fad5bd9cb469fa16570867728950e" << "cus_1Ab";
    }

    void pastedTextGivesTheCleanValue() {
        QFETCH(QString, pasted);
        QFETCH(QString, value);
        const QList<Query> queries = parseQueries(pasted);
        QCOMPARE(queries.size(), 1);
        QCOMPARE(queries.first().value, value);
    }

    void hexDigitsAloneAreAUuidOrAnIdAsItStands() {
        const QList<Query> queries = parseQueries(" 0F8FAD5BD9CB469FA16570867728950E\n");
        QCOMPARE(queries.size(), 2);
        QCOMPARE(queries[0].value, "0f8fad5b-d9cb-469f-a165-70867728950e");
        QCOMPARE(queries[1].value, "0F8FAD5BD9CB469FA16570867728950E");
    }

    void whatHoldsNoQueryOrTooMuchIsRefused() {
        QVERIFY_THROWS_EXCEPTION(Failure, parseQueries("please help me, I cannot get in!"));
        QVERIFY_THROWS_EXCEPTION(Failure, parseQueries(QString(maxQueryLength, ' ') + "cus_1"));
        QVERIFY_THROWS_EXCEPTION(
            Failure, parseQueries("cus_1 cus_2 cus_3 cus_4 cus_5 cus_6 in_1 in_2 in_3 in_4 in_5 in_6 in_7"));
        QVERIFY_THROWS_EXCEPTION(Failure, parseId("cus_1", Query::Kind::Event));
    }
};

READERDESK_TEST(QueryTest)

} // namespace readerdesk::testing

#include "parse_query_test.moc"
