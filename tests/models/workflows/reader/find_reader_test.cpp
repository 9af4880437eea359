#include "app/sandbox/till.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {

class FindReaderTest : public QObject {
    Q_OBJECT

    /// The reader's address, or the failure's code and its candidates' addresses.
    static QString found(Publisher& w, const QString& pasted) {
        QString email;
        const Thrown failure =
            failureOf([&] { email = workflows::openReader(w.as(Role::None), pasted).facts.stored.reader.email; });
        QStringList words = {failure.code};
        for (const QJsonValue each : failure.details["candidates"].toArray()) {
            words << each["email"].toString();
        }
        return email.isEmpty() ? words.join(' ') : email;
    }

private slots:
    void aReceiptOpensItsReaderAndAGuessOnlyOffersThem() {
        Publisher w;
        sandbox::Till till(w);
        const auto reader = w.reader("sample@example.test");
        w.stripe().update(reader.stripeId, {{"name", "Zoë Ann Placeholder"}});
        till.pay(till.renewed(reader, 3 * day, {{"number", "K7QX2M9A-0002"}, {"receipt_number", "2381-4471"}}).second,
                 2 * day, till.saveCard(reader, month, "7310"));
        for (const char* exact :
             {"K7QX2M9A-0002", "k7qx2m9a-0002", "Receipt #2381-4471", "I paid invoice K7QX2M9A-0002 twice."}) {
            QCOMPARE(found(w, exact), reader.email);
        }
        for (const char* guess : {"placeholder, zoë", "7310", "my card ending in 7310 was charged twice, help",
                                  "•••• 7310", "samp", "…mple@example.test"}) {
            QCOMPARE(found(w, guess), "ambiguous_reader " + reader.email);
        }
        for (const char* slip :
             {"smaple@example.test", "sample@exmaple.test", "sample+news@example.test", "sample@example.test.Thanks"}) {
            QCOMPARE(found(w, slip), "no_such_reader " + reader.email);
        }
        QCOMPARE(found(w, "someone.else@example.test"), "no_such_reader");

        const QJsonValue candidate = failureOf([&] { w.lookUp("7310"); }).details.value("candidates")[0];
        QCOMPARE(candidate["plan"].toString(), "Digital monthly");
        QVERIFY(candidate["has_access"].toBool());
        QCOMPARE(candidate["last_payment"]["amount"].toInt(), 900);
        QCOMPARE(failureOf([&] { workflows::reconcileReader(w.as(Role::Engineer), "7310", approved); }).code,
                 "ambiguous_reader");
    }

    void aSearchThatCannotAnswerIsNotReadAsNobody() {
        Publisher w;
        QVERIFY(failureOf([&] { w.lookUp("Nobody Known"); }).message.contains("can lag an hour"));
        w.stripe().fail("/v1/invoices/search", 400);
        QVERIFY(failureOf([&] { w.lookUp("2381-4471"); }).message.contains("does not offer this account its search"));
        w.stripe().fail("/v1/charges/search", 403);
        QVERIFY(failureOf([&] { w.lookUp("7310"); }).message.contains("Stripe could not be asked"));
    }

    void aTicketsAddressesAreLookedAtTogether() {
        Publisher w;
        const auto reader = w.reader();
        const QString payer = w.stripeCustomer("work@example.test");
        w.subscribe({.stripeId = payer}, day);
        const auto report =
            w.lookUp(QString("To: help@example.test\n\nI sign in as %1, but the receipt went to work@example.test.\n")
                         .arg(reader.email) +
                     QString("Please help. ").repeated(300));
        QCOMPARE(report.verdict.customerToLink, payer);
        QVERIFY(summaryOf(report).contains("is named in the pasted text"));
        QCOMPARE(w.lookUp(queryFor(report.facts.stored.reader.id, report.facts.mentions)).verdict.customerToLink,
                 payer);
        QCOMPARE(w.why(reader), "never_subscribed/none");
    }

    void partOfAnAddressNeverOpensAnotherReader() {
        Publisher w;
        w.reader("brien@example.test");
        for (const char* pasted : {"o&#39;brien@example.test", "o%27brien@example.test", "o***brien@example.test",
                                   "...brien@example.test", "o&unknown;brien@example.test", "o_brien@example.test"}) {
            QVERIFY2(found(w, pasted).contains("_reader"), pasted);
        }
        for (const char* longer : {"o=brien@example.test", "o.brien@example.test"}) {
            w.reader(longer);
        }
        QCOMPARE(found(w, "o=brien@example.test"), "o=brien@example.test");
        QCOMPARE(found(w, "write to o.\nbrien@example.test"), "o.brien@example.test");
        QCOMPARE(found(w, "Thanks.\nbrien@example.test"), "brien@example.test");
        w.reader("jobrien@example.test");
        QVERIFY(found(w, "Thanks,\nJo\nbrien@example.test").contains("ambiguous_reader"));
    }

    void everyCustomerOfAStrangerIsCheckedOrCounted() {
        Publisher w;
        const QString paying = w.stripeCustomer("stranger@example.test");
        w.subscribe({.stripeId = paying}, day);
        const auto addCustomers = [&](int count) {
            while (count-- > 0) {
                w.stripeCustomer("stranger@example.test");
            }
            return failureOf([&] { w.lookUp("stranger@example.test"); });
        };
        QCOMPARE(addCustomers(5).details.value("stripe_customers")[0]["id"].toString(), paying);
        QVERIFY(addCustomers(4).message.contains("2 further Stripe customers were not checked"));
    }
};

READERDESK_TEST(FindReaderTest)

} // namespace readerdesk::testing

#include "find_reader_test.moc"
