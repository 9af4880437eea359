#include "models/wording/reader/masking.h"
#include "tests/support/runner.h"

using namespace readerdesk;

class MaskingTest : public QObject {
    Q_OBJECT

private slots:
    void keepsWhatNamesNobody_data() {
        QTest::addColumn<QString>("error");
        // NOLINTBEGIN(bugprone-suspicious-missing-comma): long errors go on over several lines.
        for (const char* error :
             {"ActiveRecord::Deadlocked: PG::TRDeadlockDetected: ERROR: deadlock detected DETAIL: Process 4121 waits "
              "for "
              "ShareLock on transaction 99812; blocked by process 4188.",
              "ActiveRecord::QueryCanceled: PG::QueryCanceled: ERROR: canceling statement due to statement timeout",
              "NoMethodError: undefined method `current_period_end' for nil:NilClass",
              "NoMethodError: undefined method '[]' for an instance of Stripe::Subscription",
              "KeyError: key not found: \"current_period_end\"", "TypeError: can't convert nil into an exact number",
              "ActiveRecord::RecordInvalid: Validation failed: Status is not included in the list, Plan must exist",
              "ArgumentError: 'paused' is not a valid status",
              "PG::StringDataRightTruncation: ERROR: value too long for type character varying(255)",
              "Stripe::InvalidRequestError: No such customer: 'cus_Q81xk2LmNpQrSt' (req_8fJk2LmNpQrStu)",
              "ActiveRecord::RecordNotFound: Couldn't find Customer with 'id'=0a1b2c3d-1111-4222-8333-123456789012",
              "RuntimeError: invoice.paid 2026-01-31T12:00:00Z amount_due=900 app/models/subscription.rb:42", ""}) {
            QTest::newRow(error) << QString(error);
        }
        // NOLINTEND(bugprone-suspicious-missing-comma)
    }

    void keepsWhatNamesNobody() {
        QFETCH(const QString, error);
        QCOMPARE(maskedError(error), error);
    }

    void masksAllElse_data() {
        QTest::addColumn<QString>("error");
        QTest::addColumn<QString>("masked");
        const auto row = [](const char* error, const char* masked) {
            QTest::newRow(error) << QString(error) << QString(masked);
        };
        row("PG::UniqueViolation: ERROR:  duplicate key value violates unique constraint \"index_customers_on_email\"\n"
            "DETAIL:  Key (email)=(zoë@exämple.test) already exists.",
            "PG::UniqueViolation: ERROR: duplicate key value violates unique constraint \"index_customers_on_email\" "
            "DETAIL: Key (email)=(‹…›) already exists.");
        row("ERROR: null value in column \"plan_id\" of relation \"subscriptions\" violates not-null constraint "
            "DETAIL: "
            "Failing row contains (7, Þórunn Jónsdóttir, Laugavegur 12, active, null).",
            "ERROR: null value in column \"plan_id\" of relation \"subscriptions\" violates not-null constraint "
            "DETAIL: "
            "Failing row contains (‹…›, active, null).");
        row(R"(ArgumentError: {"name"=>"Nguyễn Thị Minh", "phone"=>"0912345678", "amount"=>900})",
            R"(ArgumentError: {"name"=>"‹…›", "phone"=>"‹…›", "amount"=>900})");
        row("RuntimeError: could not greet 山田太郎, 東京都千代田区1-1", "RuntimeError: ‹…›");
        row("RuntimeError: محمد بن علي (Иван Петров)", "RuntimeError: ‹…›)");
        row("Mailer::Bounce: Alicia Key, Vincent Price, 12 Long Row", "Mailer::Bounce: ‹…›");
        row("Error: will price of long row, flat 3b", "Error: ‹…›");
        row("Error: call 020 7946 0123 or +1 (555) 010-9999, born 1985-04-12", "Error: ‹…›");
        row("Error: status 555 0100, amount: 0171 2345678", "Error: ‹…›, amount: ‹…›");
        row("Error: card 4242 4242 4242 4242 from 203.0.113.9", "Error: ‹…›");
        row("Error: active@example.test cus_123.anna@example.test anna+null@example.test", "Error: ‹…›");
        row("Error: https://example.test/active?email=anna%40example.test", "Error: ‹…›?email=‹…›");
        row("Error: sub_anna in_berlin", "Error: ‹…›");
        row("Stripe::AuthenticationError: Invalid API Key provided: sk_live_abc123 pi_3Abc_secret_9xyz whsec_1",
            "Stripe::AuthenticationError: Invalid API Key provided: ‹…›");
        row("Couldn't find Anna Schmidt", "‹…›");
    }

    void masksAllElse() {
        QFETCH(const QString, error);
        QTEST(maskedError(error), "masked");
    }

    void cutsALongText() {
        const QString masked = maskedError(QString("deadlock detected, Anna. ").repeated(40'000));
        QVERIFY(masked.startsWith("deadlock detected, ‹…›. deadlock") && masked.endsWith("‹…›"));
        QVERIFY(masked.size() < 2000 && !masked.contains("An"));
    }
};

READERDESK_TEST(MaskingTest)
#include "masking_test.moc"
