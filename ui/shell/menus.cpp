#include "ui/shell/menus.h"

#include "models/core/files.h"
#include "models/core/text.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QMenu>
#include <QSettings>

namespace readerdesk::ui {
namespace {

using MenuFacts = QList<std::pair<QString, QString>>;

template <typename Value>
struct MenuChoice {
    Value value;
    QString name; ///< As it is remembered
    QString title;
};

/// Applies the choice that was last made, or else the first. Checking an action makes that choice.
template <typename Value>
QMap<Value, QAction*> addRememberedChoice(QMenu* menu, const QString& key, const QList<MenuChoice<Value>>& choices,
                                          const std::function<void(Value)>& apply) {
    const auto saved =
        std::ranges::find(choices, QSettings().value("view/" + key).toString(), &MenuChoice<Value>::name);
    const Value chosen = (saved == choices.end() ? choices.first() : *saved).value;
    auto* group = new QActionGroup(menu);
    QMap<Value, QAction*> actions;
    for (const MenuChoice<Value>& choice : choices) {
        QAction* action = group->addAction(menu->addAction(choice.title));
        action->setObjectName(key + '-' + choice.name);
        action->setCheckable(true);
        action->setChecked(choice.value == chosen);
        QObject::connect(action, &QAction::toggled, menu, [key, choice, apply](bool checked) {
            if (checked) {
                QSettings().setValue("view/" + key, choice.name);
                apply(choice.value);
            }
        });
        actions.insert(choice.value, action);
    }
    apply(chosen);
    return actions;
}

void showMenuFacts(QWidget* window, const QString& title, const MenuFacts& facts) {
    auto* dialog = named(new QDialog(window), "facts", title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(pageMargin);
    form->setVerticalSpacing(6);
    for (const auto& [name, text] : facts) {
        QLabel* value = plainLabel(text);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        form->addRow(muted(plainLabel(name)), value);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(pageMargin, pageMargin, pageMargin, pageMargin);
    layout->setSpacing(partSpacing);
    layout->addWidget(heading(title));
    layout->addLayout(form);
    layout->addWidget(buttons);
    dialog->open();
}

MenuFacts keyboardFacts() {
    const auto keys = [](const char* text) { return QKeySequence(text).toString(QKeySequence::NativeText); };
    return {{keys("Ctrl+K"), Tr::tr("Find a reader, or pick a recent one")},
            {Tr::tr("%1, %2…").arg(keys("Ctrl+1"), keys("Ctrl+2")), Tr::tr("Go to a page")},
            {Tr::tr("%1, %2").arg(keys("Alt+Left"), keys("Alt+Right")), Tr::tr("Back and Forward")},
            {keys("Ctrl+T"), Tr::tr("Go to the reader's timeline")},
            {keys("F6"), Tr::tr("Move into the page")},
            {keys("F5"), Tr::tr("Read the page again")},
            {keys("Ctrl+Return"), Tr::tr("Preview a reader's next step")},
            {keys("Ctrl+Shift+C"), Tr::tr("Write a reply to the reader")},
            {keys("Ctrl+Shift+N"), Tr::tr("Add a note")},
            {keys("Ctrl+Shift+E"), Tr::tr("Escalate to an engineer")},
            {keys("Ctrl+Shift+G"), Tr::tr("Give courtesy access")},
            {keys("Ctrl+Shift+X"), Tr::tr("Close an escalation")},
            {keys("Return"), Tr::tr("Open the selected row, or press the button")},
            {keys("Menu"), Tr::tr("All that can be done with the selected rows")},
            {keys("Ctrl+C"), Tr::tr("Copy the selected rows")},
            {keys("Ctrl+,"), Tr::tr("Settings")}};
}

} // namespace

void fillViewMenu(QMenu* menu, Workspace& workspace) {
    addRememberedChoice<Appearance>(menu, "appearance",
                                    {{Appearance::System, "system", Tr::tr("&System colours")},
                                     {Appearance::Light, "light", Tr::tr("&Light")},
                                     {Appearance::Dark, "dark", Tr::tr("&Dark")}},
                                    applyAppearance);
    menu->addSeparator();
    const QMap<Zone, QAction*> zones = addRememberedChoice<Zone>(
        menu, "zone", {{Zone::Local, "local", Tr::tr("Local &time")}, {Zone::Utc, "utc", Tr::tr("&UTC")}},
        [&workspace](Zone zone) { workspace.setZone(zone); });
    QObject::connect(&workspace, &Workspace::zoneChanged, menu, [zones](Zone zone) { zones[zone]->setChecked(true); });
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
