#include "tests/gui/console.h"

namespace readerdesk::testing {

class InstallationBannerTest : public QObject {
    Q_OBJECT

private slots:
    void aRuleThatDiffersFromTheStoredOneIsSaid() {
        Console console;
        console.open(Role::Engineer, {.untilPeriodEnd = false});
        EVENTUALLY_SHOWS(console.find("installationBanner"), "the access rule that setup stored");

        console.world.db().run("update readerdesk.settings set rule_stated = false");
        console.workspace().readInstallation();
        EVENTUALLY_SHOWS(console.find("installationBanner"), "setup assumed another");
        QCOMPARE(textIn(console.find("readOnlyNote")), "Read-only: two access rules");
        console.screenshot("window-two-rules");
    }

    void anOlderSchemaIsSaidUntilSetupHasRun() {
        Console console;
        console.setUp();
        console.world.db().run("update readerdesk.migrations set version = -version");
        console.open(Role::Engineer);
        EVENTUALLY_SHOWS(console.find("installationBanner"), "upgrade it with “readerdesk setup”");

        console.world.db().run("update readerdesk.migrations set version = -version");
        console.workspace().readInstallation();
        EVENTUALLY(!console.find("installationBanner")->isVisible());
    }
};

READERDESK_TEST(InstallationBannerTest)

} // namespace readerdesk::testing

#include "installation_banner_test.moc"
