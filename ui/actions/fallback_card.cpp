#include "ui/actions/fallback_card.h"

#include "models/core/text.h"
#include "models/wording/repair/fallback_text.h"
#include "ui/actions/actions.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/workspace.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFontDatabase>

namespace readerdesk::ui {

void addFallbackCard(Sheet& sheet, const Fallback& fallback, Workspace& workspace,
                     const std::function<void()>& checkAgain) {
    Sheet* card = sheet.addCard();
    card->addHeading(Tr::tr("Another way to mend it"));
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    const auto offer = [&](const char* name, const QString& text, const std::function<void()>& run) {
        QPushButton* each = button(name, text);
        each->setAutoDefault(false);
        QObject::connect(each, &QPushButton::clicked, card, run);
        row->addWidget(each);
    };
    if (!fallback.eventsToResend.isEmpty()) {
        card->addText(resendFallbackText(fallback));
        offer("resendInstead", Tr::tr("Resend…"),
              [&workspace, card, ids = fallback.eventsToResend] { askToResend(workspace, card->window(), ids); });
    }
    if (const QString commands = fallback.commands.join('\n'); !commands.isEmpty()) {
        card->addText(syncFallbackText());
        QLabel* shown = named(paragraph(commands), "syncCommand", Tr::tr("The site's sync command"));
        shown->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        card->add(shown);
        offer("copySyncCommand", Tr::tr("Copy the command"), [&workspace, commands] {
            QApplication::clipboard()->setText(commands);
            workspace.say(Tr::tr("Copied"));
        });
    }
    offer("checkAgain", Tr::tr("Check again"), checkAgain);
    card->add(buttons, Qt::AlignLeft);
}

} // namespace readerdesk::ui
