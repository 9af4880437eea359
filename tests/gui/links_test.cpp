#include "tests/gui/console.h"

#include <QDialog>
#include <QFileInfo>
#include <QSettings>

namespace readerdesk::testing {

class LinksTest : public QObject {
    Q_OBJECT

    static QString linkTo(const sandbox::Reader& reader) { return "readerdesk://reader/" + reader.email + '/'; }

private slots:
    void aLinkShowsTheReaderUnlessADialogIsOpen() {
        Console console;
        const sandbox::Reader first = console.world.reader();
        const sandbox::Reader second = console.world.reader();
        console.open(Role::None);
        console.showPage("parked");
        QCOMPARE(console.followLink(linkTo(first))["window"], "running");
        EVENTUALLY_SHOWS(console.page(), first.email);

        QDialog dialog(console.window());
        dialog.open();
        QCOMPARE(console.followLink(linkTo(second))["window"], "busy");
        EVENTUALLY_SHOWS(console.find("linkBanner"), second.email);
        QVERIFY(textIn(console.page()).contains(first.email));
        dialog.reject();
        console.screenshot("link-offered");
        console.click("noticeButton");
        EVENTUALLY_SHOWS(console.page(), second.email);
        QVERIFY(!console.find("linkBanner")->isVisible());

        QCOMPARE(console.followLink("readerdesk://reader/{{email}}")["error"]["code"], "usage");
        EVENTUALLY_SHOWS(console.find("linkBanner"), "Nobody was opened");
    }

    void aLinkReachesOnlyThisUsersWindowOnTheSameSettings() {
        Console console;
        const sandbox::Reader reader = console.world.reader();
        console.open(Role::None);
        const QStringList sockets = QSettings().value("windows/sockets").toStringList();
        QCOMPARE(sockets.size(), 1);
        QVERIFY(!(QFileInfo(sockets.first()).permissions() & (QFile::WriteGroup | QFile::WriteOther)));

        QCOMPARE(console.askToOpen({"--", linkTo(reader), "--env", "production"})["error"]["code"], "usage");
        QCOMPARE(console.askToOpen({"--env", "production", reader.email})["window"], "starting");
        QCOMPARE(console.askToOpen({"--config", "another.toml", reader.email})["window"], "starting");
        QVERIFY(console.workspace().recentReaders().isEmpty());

        // As a window that was killed leaves it.
        QSettings().setValue("windows/sockets", QStringList{sockets.first() + "-gone", sockets.first()});
        QCOMPARE(console.askToOpen({reader.email})["window"], "running");
        EVENTUALLY_SHOWS(console.page(), reader.email);
    }
};

READERDESK_TEST(LinksTest)

} // namespace readerdesk::testing

#include "links_test.moc"
