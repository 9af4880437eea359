#pragma once

#include "app/sandbox/world.h"
#include "tests/support/memory_keychain.h"
#include "tests/support/runner.h"
#include "ui/shell/main_window.h"

#include <QAbstractItemView>

namespace readerdesk::testing {

/// For QTRY_…_WITH_TIMEOUT, in milliseconds: long enough for a loaded machine. READERDESK_PATIENCE shortens it.
inline const int patience = qEnvironmentVariable("READERDESK_PATIENCE", "60000").toInt();

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, ::readerdesk::testing::patience)
/// Waits until the visible text in `widget` holds `text`, and shows all of it on failure.
#define EVENTUALLY_SHOWS(widget, text)                                                                                 \
    QTRY_VERIFY2_WITH_TIMEOUT(::readerdesk::testing::textIn(widget).contains(text),                                    \
                              qPrintable(::readerdesk::testing::textIn(widget)), ::readerdesk::testing::patience)

/// The real window on a sandbox world. Script the world, then open:
///
///     Console console;
///     const auto lapse = console.world.lapsed(sandbox::Fate::Lost);
///     console.open(Role::Support);
///     console.search(lapse.reader.email);
///     EVENTUALLY_SHOWS(console.page(), "No access");
///     console.click("nextStep");
///
/// What cannot be found or clicked throws, which fails the test.
class Console {
public:
    explicit Console(const QString& site = "billing");
    ~Console();

    sandbox::World world;
    MemoryKeychain keychain;
    /// Becomes STRIPE_API_KEY when the window opens. Without a value, the world's key does.
    std::optional<QString> stripeKey;

    /// Runs `readerdesk setup` as the owner, once.
    void setUp();
    /// A login of this role, after setUp(). Role::None is the login that can only SELECT, and sets nothing up.
    QString login(Role role);
    /// Opens the window as login(role), and waits until it has connected.
    void open(Role role, sandbox::ConfigOptions options = {});
    /// Opens the window on any configuration file, and waits only until it is shown.
    void openFile(const QString& configPath, const QString& environment = {});
    /// Closes the window, and waits for all work to end.
    void close();
    /// Runs a command as login(role), and gives its JSON.
    QJsonObject run(Role role, const QStringList& arguments);

    /// Runs `readerdesk open` with these arguments, as another process would, and gives its JSON.
    QJsonValue askToOpen(const QStringList& arguments) const;
    /// A click on a link in the help desk: "readerdesk://reader/" + email.
    QJsonValue followLink(const QString& link) const { return askToOpen({"--", link}); }

    ui::MainWindow* window() const;
    ui::Workspace& workspace() const;
    /// The page in view.
    QWidget* page() const;
    /// The modal dialog in view, or null.
    static QWidget* dialog();

    /// By object name, or null. One that is in view comes first, and first of all one in the dialog.
    template <typename Kind = QWidget>
    Kind* find(const QString& name) const {
        return dynamic_cast<Kind*>(findObject(name));
    }

    /// As find(), but it waits for the widget to be in view.
    template <typename Kind = QWidget>
    Kind* get(const QString& name) const {
        return &dynamic_cast<Kind&>(*await(name, false));
    }

    /// These wait for the widget to be in view and enabled.
    void click(const QString& name) const;
    void type(const QString& name, const QString& text) const; ///< Replaces its text, by pasting
    void clickRow(const QString& view, int row) const;
    /// As a desktop does, and the offscreen platform does not: gives the keys to the dialog, or else to the window.
    static void activateFront();
    /// To the widget that has the focus.
    static void press(const QKeySequence& keys);
    /// Pastes into the search box, and presses Enter.
    void search(const QString& text) const;
    /// Clicks the page's name in the sidebar.
    QWidget* showPage(const QString& name) const;

    /// With READERDESK_SCREENSHOTS set to a folder, saves NAME-light.png and NAME-dark.png of the dialog or the window.
    void screenshot(const QString& name) const;

private:
    struct Running;
    QObject* findObject(const QString& name) const;
    QWidget* await(const QString& name, bool enabled) const;
    QJsonObject runAs(const QString& login, const QStringList& arguments);

    std::unique_ptr<Running> m_running;
    QMap<Role, QString> m_logins;
    bool m_isSetUp = false;
};

/// What the labels, buttons and item views in view show, a line each.
QString textIn(const QWidget* widget);

} // namespace readerdesk::testing
