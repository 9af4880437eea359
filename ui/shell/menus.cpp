#include "ui/shell/menus.h"

#include "models/core/files.h"
#include "models/core/text.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QMenu>
#include <QSettings>

namespace readerdesk::ui {
namespace {

using MenuFacts = QList<std::pair<QString, QString>>;

/// `choices` are names and titles, and `apply` gets a place among them. Checking an action makes that choice.
QList<QAction*> addRememberedChoice(QMenu* menu, const QString& key, const MenuFacts& choices,
                                    const std::function<void(int)>& apply) {
    const QString saved = QSettings().value("view/" + key).toString();
    auto* group = new QActionGroup(menu);
    const auto found = std::ranges::find(choices, saved, &MenuFacts::value_type::first);
    const int chosen = found == choices.end() ? 0 : found - choices.begin();
    for (int place = 0; place < choices.size(); ++place) {
        const QString name = choices.at(place).first;
        QAction* action = group->addAction(menu->addAction(choices.at(place).second));
        action->setObjectName(key + '-' + name);
        action->setCheckable(true);
        action->setChecked(place == chosen);
        QObject::connect(action, &QAction::toggled, menu, [key, name, place, apply](bool checked) {
            if (checked) {
                QSettings().setValue("view/" + key, name);
                apply(place);
            }
        });
    }
    apply(chosen);
    return group->actions();
}

void showMenuFacts(QWidget* window, const QString& title, const MenuFacts& facts) {
    auto* dialog = named(new QDialog(window), "facts", title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(pageMargin, pageMargin, pageMargin, pageMargin);
    form->setHorizontalSpacing(pageMargin);
    form->setVerticalSpacing(partSpacing);
    form->addRow(heading(title));
    for (const auto& [name, text] : facts) {
        QLabel* value = plainLabel(text);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        form->addRow(muted(plainLabel(name)), value);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    form->addRow(buttons);
    dialog->open();
}

MenuFacts keyboardFacts() {
    const auto keys = [](const char* text) { return QKeySequence(text).toString(QKeySequence::NativeText); };
    return {{keys("Ctrl+K"), Tr::tr("Find a reader, or pick a recent one")},
            {Tr::tr("%1, %2…").arg(keys("Ctrl+1"), keys("Ctrl+2")), Tr::tr("Go to a page")},
            {keys("Ctrl+Return"), Tr::tr("Take the verdict's next step")},
            {keys("Ctrl+Shift+C"), Tr::tr("Copy a reply to the reader")},
            {keys("Ctrl+Shift+E"), Tr::tr("Escalate")},
            {keys("Ctrl+T"), Tr::tr("Go to the reader's timeline")},
            {keys("F6"), Tr::tr("Move into the page")},
            {keys("F5"), Tr::tr("Read the page again")},
            {keys("Ctrl+Return"), Tr::tr("Preview a reader's next step")},
            {keys("Ctrl+Shift+C"), Tr::tr("Copy a reply to the reader")},
            {keys("Ctrl+Shift+E"), Tr::tr("Escalate to an engineer")},
            {keys("Return"), Tr::tr("Open the selected row")},
            {keys("Menu"), Tr::tr("All that can be done with the selected rows")},
            {keys("Ctrl+C"), Tr::tr("Copy the selected rows")},
            {keys("Ctrl+,"), Tr::tr("Settings")}};
}

} // namespace

void fillViewMenu(QMenu* menu, Workspace& workspace) {
    addRememberedChoice(menu, "appearance",
                        {{"system", Tr::tr("&System colours")}, {"light", Tr::tr("&Light")}, {"dark", Tr::tr("&Dark")}},
                        [](int place) { applyAppearance(static_cast<Appearance>(place)); });
    menu->addSeparator();
    const QList<QAction*> zones =
        addRememberedChoice(menu, "zone", {{"local", Tr::tr("Local &time")}, {"utc", Tr::tr("&UTC")}},
                            [&workspace](int place) { workspace.setZone(static_cast<Zone>(place)); });
    QObject::connect(&workspace, &Workspace::zoneChanged, menu,
                     [zones](Zone zone) { zones.at(static_cast<int>(zone))->setChecked(true); });
}

void fillHelpMenu(QMenu* menu, QWidget* window, const QString& configPath) {
    menu->addAction(Tr::tr("&Keyboard shortcuts"), QKeySequence::HelpContents, window,
                    [window] { showMenuFacts(window, Tr::tr("Keyboard shortcuts"), keyboardFacts()); });
    menu->addAction(Tr::tr("&About Readerdesk"), window, [window, configPath] {
        showMenuFacts(window, Tr::tr("About Readerdesk"),
                      {{Tr::tr("Version"), QCoreApplication::applicationVersion()},
                       {Tr::tr("Qt"), qVersion()},
                       {Tr::tr("Configuration"), QDir::toNativeSeparators(configPath)},
                       {Tr::tr("Log"), QDir::toNativeSeparators(logPath())}});
    });
}

} // namespace readerdesk::ui
