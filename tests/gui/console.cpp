#include "tests/gui/console.h"

#include "app/cli/run.h"
#include "models/core/parallel.h"
#include "ui/shell/incoming_links.h"
#include "ui/shell/page_stack.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QJsonDocument>
#include <QSettings>
#include <QThread>

namespace readerdesk::testing {
namespace {

QtMessageHandler usualMessageHandler = nullptr;

/// The offscreen platform remarks on every window that is resized or raised.
void dropPlatformRemarks(QtMsgType type, const QMessageLogContext& context, const QString& text) {
    if (!text.startsWith(u"This plugin does not support")) {
        usualMessageHandler(type, context, text);
    }
}

void awaitOrThrow(const std::function<bool()>& condition, const std::function<QString()>& complaint) {
    if (!QTest::qWaitFor(condition, patience)) {
        qWarning().noquote() << complaint();
        throw std::runtime_error(complaint().toStdString());
    }
}

QStringList linesOfModel(const QAbstractItemModel& model, const QModelIndex& parent) {
    constexpr int mostRows = 500;
    QStringList lines;
    for (int row = 0; row < std::min(model.rowCount(parent), mostRows); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(parent); ++column) {
            cells.append(model.index(row, column, parent).data().toString());
        }
        lines.append(cells.join(" | "));
    }
    return lines;
}

} // namespace

struct Console::Running {
    Running(Keychain& keychain, const QString& path) : environments(workspace, keychain, path) {}

    ui::Workspace workspace;
    ui::Environments environments;
    ui::MainWindow window{workspace, environments};
    ui::IncomingLinks links{window, workspace, environments};
};

Console::Console(const QString& site) : world(site) {
    if (const QtMessageHandler before = qInstallMessageHandler(dropPlatformRemarks); before != dropPlatformRemarks) {
        usualMessageHandler = before;
    }
    QSettings().clear();
    forgetGivenSecrets();
}

Console::~Console() {
    close();
}

QJsonObject Console::runAs(const QString& login, const QStringList& arguments) {
    const QString path = world.writeConfig({.login = login});
    QString output;
    QString errors;
    QTextStream out(&output);
    QTextStream err(&errors);
    cli::run(arguments + QStringList{"--json"}, {&out, &err}, [&](const QString&, const QString&) {
        Configuration configuration = ConfigFile::read(path).configuration({});
        configuration.stripe.key = world.stripeKey();
        return configuration;
    });
    out.flush();
    return QJsonDocument::fromJson(output.toUtf8()).object();
}

QJsonObject Console::run(Role role, const QStringList& arguments) {
    return runAs(login(role), arguments);
}

QJsonValue Console::askToOpen(const QStringList& arguments) const {
    QString output;
    const std::unique_ptr<QThread> other(QThread::create([&] {
        QTextStream out(&output);
        cli::run(QStringList{"open", "--json", "--config", m_running->environments.path()} + arguments, {&out, &out},
                 {});
    }));
    other->start();
    awaitOrThrow([&] { return other->wait(1); }, [] { return "`open` did not end"; });
    return QJsonDocument::fromJson(output.toUtf8()).object();
}

void Console::setUp() {
    if (!std::exchange(m_isSetUp, true)) {
        const QJsonObject answer = runAs(sandbox::Cluster::superuser, {"setup", "--yes", "--indexes", "--live"});
        if (answer.contains("error")) {
            qWarning() << answer;
            throw std::runtime_error("setup failed");
        }
    }
}

QString Console::login(Role role) {
    if (role != Role::None && !m_logins.contains(role)) {
        setUp();
        const QString roleName = world.db().value("select readerdesk.role_name($1)", {codeOf(role)}).toString();
        m_logins.insert(role, world.addLogin("test_" + codeOf(role), roleName));
    }
    return m_logins.value(role, sandbox::Cluster::onlooker);
}

void Console::open(Role role, sandbox::ConfigOptions options) {
    options.login = login(role);
    openFile(world.writeConfig(options));
    awaitOrThrow([this] { return workspace().installation().has_value(); }, [this] { return textIn(window()); });
    if (role == Role::Engineer) { // Their first page is Overview, whose requests are not what a test is counting
        waitForAllWork();
        world.stripe().clearRequests();
    }
}

void Console::openFile(const QString& configPath, const QString& environment) {
    close();
    const QString key = stripeKey.value_or(world.stripeKey());
    key.isEmpty() ? qunsetenv("STRIPE_API_KEY") : qputenv("STRIPE_API_KEY", key.toUtf8());
    m_running = std::make_unique<Running>(keychain, configPath);
    if (!QSettings().contains("geometry/window")) {
        window()->resize(1366, 730);
    }
    window()->show();
    window()->activateWindow();
    awaitOrThrow([this] { return window()->isActiveWindow(); }, [] { return "The window is not active"; });
    m_running->environments.open(environment);
}

void Console::close() {
    if (m_running) {
        window()->close();
        m_running.reset();
        waitForAllWork();
    }
}

ui::MainWindow* Console::window() const {
    return &m_running->window;
}

ui::Workspace& Console::workspace() const {
    return m_running->workspace;
}

QWidget* Console::page() const {
    return window()->findChild<ui::PageStack*>()->currentWidget();
}

QWidget* Console::dialog() {
    return QApplication::activeModalWidget();
}

QObject* Console::findObject(const QString& name) const {
    QObjectList found = window()->findChildren<QObject*>(name);
    for (QWidget* top : QApplication::topLevelWidgets()) {
        if (top->objectName() == name) {
            found.append(top);
        }
    }
    if (dialog() != nullptr) {
        found = dialog()->findChildren<QObject*>(name) + found;
    }
    const auto shown = std::ranges::find_if(found, [](const QObject* object) {
        return object->isWidgetType() && static_cast<const QWidget*>(object)->isVisible();
    });
    return shown == found.end() ? found.value(0) : *shown;
}

QWidget* Console::await(const QString& name, bool enabled) const {
    awaitOrThrow(
        [&] {
            const QWidget* widget = find(name);
            return widget != nullptr && widget->isVisible() && (widget->isEnabled() || !enabled);
        },
        [&] { return QString("“%1” is missing, hidden or disabled. In view:\n%2").arg(name, textIn(window())); });
    return find(name);
}

void Console::click(const QString& name) const {
    QWidget* widget = await(name, true);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    // A check box takes clicks on its box and its text only.
    QTest::mouseClick(widget, Qt::LeftButton, {}, QPoint(std::min(10, widget->width() / 2), widget->height() / 2));
}

void Console::type(const QString& name, const QString& text) const {
    QWidget* widget = await(name, true);
    widget->setFocus();
    QApplication::clipboard()->setText(text);
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    text.isEmpty() ? QTest::keyClick(widget, Qt::Key_Delete) : QTest::keyClick(widget, Qt::Key_V, Qt::ControlModifier);
}

void Console::clickRow(const QString& view, int row) const {
    auto* list = get<QAbstractItemView>(view);
    awaitOrThrow([&] { return list->model()->rowCount() > row; }, [&] { return "Too few rows:\n" + textIn(list); });
    const QModelIndex index = list->model()->index(row, 0);
    list->scrollTo(index);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(index).center());
}

void Console::activateFront() {
    const auto hasTheKeys = [] {
        QWidget* front = dialog();
        for (QWidget* each : QApplication::topLevelWidgets()) {
            front = front == nullptr && each->isVisible() && each->inherits("QMainWindow") ? each : front;
        }
        if (front != nullptr && QApplication::activeWindow() != front) {
            front->activateWindow();
            return false;
        }
        return QApplication::focusWidget() != nullptr;
    };
    awaitOrThrow(hasTheKeys, [] { return "Nothing has the focus"; });
}

void Console::press(const QKeySequence& keys) {
    QWidget* popup = QApplication::activePopupWidget();
    if (popup == nullptr) {
        activateFront();
    }
    QTest::keySequence(popup != nullptr ? popup : QApplication::focusWidget(), keys);
}

void Console::search(const QString& text) const {
    type("search", text);
    QTest::keyClick(find("search"), Qt::Key_Return);
}

QWidget* Console::showPage(const QString& name) const {
    const QList<ui::PageEntry> entries = ui::pageEntries();
    clickRow("sidebar", std::ranges::find(entries, name, &ui::PageEntry::name) - entries.begin());
    return get(name + "Page");
}

void Console::screenshot(const QString& name) const {
    const QString folder = qEnvironmentVariable("READERDESK_SCREENSHOTS");
    if (folder.isEmpty()) {
        return;
    }
    QDir().mkpath(folder);
    for (const auto& [appearance, suffix] :
         {std::pair(ui::Appearance::Dark, "-dark.png"), std::pair(ui::Appearance::Light, "-light.png")}) {
        ui::applyAppearance(appearance);
        QTest::qWait(50);
        (dialog() != nullptr ? dialog() : window())->grab().save(QDir(folder).filePath(name + suffix));
    }
}

QString textIn(const QWidget* widget) {
    if (widget == nullptr || !widget->isVisible()) {
        return {};
    }
    if (const auto* label = qobject_cast<const QLabel*>(widget)) {
        return label->text();
    }
    if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) {
        return button->text();
    }
    if (const auto* view = qobject_cast<const QAbstractItemView*>(widget);
        view != nullptr && view->model() != nullptr) {
        return linesOfModel(*view->model(), view->rootIndex()).join('\n');
    }
    QStringList lines{widget->property("plainText").toString()};
    for (const QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        lines.append(textIn(child));
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

} // namespace readerdesk::testing
