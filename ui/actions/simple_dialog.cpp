#include "models/core/text.h"
#include "ui/actions/action_dialog.h"
#include "ui/actions/actions.h"

#include <QBoxLayout>
#include <QDateEdit>
#include <QListView>
#include <QStringListModel>

namespace readerdesk::ui {
namespace {

class SimpleDialog : public ActionDialog {
public:
    SimpleDialog(Workspace& workspace, QWidget* parent, SimpleAction action)
        : ActionDialog(workspace, parent, "actionDialog", action.title), m_action(std::move(action)) {
        if (!m_action.items.isEmpty()) {
            auto* list = named(new QListView, "actionItems", m_action.title);
            list->setModel(new QStringListModel(m_action.items, list));
            list->setUniformItemSizes(true);
            list->setEditTriggers(QListView::NoEditTriggers);
            body()->addWidget(list);
        }
        if (!m_action.untilLabel.isEmpty()) {
            m_until = named(new QDateEdit(QDate::currentDate().addMonths(1)), "until", m_action.untilLabel);
            m_until->setCalendarPopup(true);
            m_until->setDisplayFormat(Tr::tr("d MMM yyyy"));
            m_until->setMinimumDate(QDate::currentDate());
            addQuestion(m_action.untilLabel, m_until);
        }
        shorten();
    }

private:
    void startPreview() override {
        preview(
            Tr::tr("Checking what this login may do…"),
            [role = m_action.role](workflows::Context& context) { return whyCannotAct(context.installation(), role); },
            [this](const std::optional<Failure>& blocked) {
                return Outlook{Tone::Neutral, m_action.preview, m_action.confirmText, blocked};
            });
    }

    void startActing(const workflows::Approval& approval) override {
        SimpleAction::Answers answers{approval};
        if (m_until) {
            answers.until = fromDateTime(m_until->date().endOfDay());
        }
        act([work = m_action.work, answers](workflows::Context& context) { return work(context, answers); },
            [](const SimpleAction::Result& result) { return Conclusion{result.tone, result.text}; });
    }

    SimpleAction m_action;
    QDateEdit* m_until = nullptr;
};

} // namespace

void askToRun(Workspace& workspace, QWidget* parent, SimpleAction action) {
    (new SimpleDialog(workspace, parent, std::move(action)))->begin();
}

} // namespace readerdesk::ui
