#include "models/domain/source/installation.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {

class InstallationTest : public QObject {
    Q_OBJECT

private slots:
    void aStatedRuleIsComparedByItsEffect() {
        const AccessRule stored{{"active", "trialing"}, false, 5min};
        QVERIFY(!StatedRule().contradicts(stored));
        QVERIFY(!StatedRule{.statuses = QStringList({"trialing", "active"})}.contradicts(stored));
        QVERIFY(!StatedRule{.grace = 9min}.contradicts(stored));
        QVERIFY(StatedRule{.grace = 9min}.contradicts({.untilPeriodEnd = true}));
        QVERIFY(StatedRule{.untilPeriodEnd = true}.contradicts(stored));
        QVERIFY(StatedRule{.statuses = QStringList("active")}.contradicts(stored));
    }

    void onlyAnAssumedRuleYields_data() {
        QTest::addColumn<bool>("statedAtSetup");
        QTest::addColumn<bool>("desktopDiffers");
        QTest::addColumn<bool>("desktopWins");
        QTest::newRow("stated, silent") << true << false << false;
        QTest::newRow("stated, differs") << true << true << false;
        QTest::newRow("assumed, silent") << false << false << false;
        QTest::newRow("assumed, differs") << false << true << true;
    }

    void onlyAnAssumedRuleYields() {
        QFETCH(const bool, statedAtSetup);
        QFETCH(const bool, desktopDiffers);
        QFETCH(const bool, desktopWins);
        Installation installation{.role = Role::Engineer, .schema = SchemaState::Current};
        installation.adoptRule({}, statedAtSetup, desktopDiffers ? StatedRule{.untilPeriodEnd = true} : StatedRule());
        QCOMPARE(installation.rule.untilPeriodEnd, desktopWins);
        QCOMPARE(installation.ruleDiffers, desktopDiffers);
        QCOMPARE(obstacleToActing(installation, Role::Support),
                 desktopWins ? std::optional(FailureCode::AccessRuleDiffers) : std::nullopt);
    }

    void onlyTheKnownSchemaIsWritten() {
        const auto obstacle = [](SchemaState schema) {
            return obstacleToActing({.role = Role::Engineer, .schema = schema}, Role::Support);
        };
        QCOMPARE(obstacle(SchemaState::Absent), FailureCode::NotSetUp);
        QCOMPARE(obstacle(SchemaState::Older), FailureCode::NotSetUp);
        QCOMPARE(obstacle(SchemaState::Newer), FailureCode::ProgramTooOld);
        QVERIFY(!obstacle(SchemaState::Current));
    }
};

READERDESK_TEST(InstallationTest)

} // namespace readerdesk::testing

#include "installation_test.moc"
