#include "ui/activity/activity_details.h"

#include "models/domain/reader/query.h"
#include "models/wording/phrases.h"
#include "models/wording/source/fields.h"
#include "models/wording/timeline/action_text.h"
#include "models/wording/times.h"
#include "ui/widgets/payload_view.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace readerdesk::ui {
namespace {

QString actionOutcomeText(const Action& action) {
    const QString result = sentenceCase(resultText(action.result));
    if (action.result == ActionResult::OutcomeUnknown) {
        return ActivityDetails::tr("%1. It was begun, and no result is recorded: it is still running, or the program "
                                   "was stopped. The reader's timeline shows what happened.")
            .arg(result);
    }
    return action.resultMessage.isEmpty() ? result : ActivityDetails::tr("%1. %2").arg(result, action.resultMessage);
}

} // namespace

ActivityDetails::ActivityDetails(Workspace& workspace, QWidget* parent)
    : QScrollArea(parent), m_workspace(&workspace), m_record(new PayloadView) {
    named(this, "activityDetails", tr("The selected action"));
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setMinimumHeight(fontMetrics().height() * 14);
    m_title->setWordWrap(true);
    m_title->setMinimumWidth(1);
    m_showRecord->setCheckable(true);

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_openReader);
    buttons->addWidget(m_showRecord);
    buttons->addStretch();
    auto* story = new QVBoxLayout;
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_title, m_byline, m_result, heading(tr("Why"), 1), m_reason}) {
        story->addWidget(part);
    }
    story->addLayout(buttons);
    story->addStretch();
    auto* changes = new QVBoxLayout;
    changes->addWidget(m_changesTitle);
    changes->addWidget(m_changesText);
    changes->addStretch();

    auto* content = new QWidget;
    auto* layout = new QHBoxLayout(content);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    layout->addLayout(story, 1);
    layout->addSpacing(pageMargin);
    layout->addLayout(changes, 1);
    layout->addWidget(m_record, 1);
    m_record->hide();
    setWidget(content);

    connect(m_openReader, &QPushButton::clicked, this,
            [this] { m_workspace->openReader(queryFor(m_entry.action.readerId)); });
    connect(m_showRecord, &QPushButton::toggled, m_record, &QWidget::setVisible);
    connect(&workspace, &Workspace::zoneChanged, this, &ActivityDetails::present);
}

void ActivityDetails::setEntry(const workflows::ActivityEntry& entry) {
    m_entry = entry;
    m_changes = {};
    const Action& action = entry.action;
    m_record->setPayload(QJsonObject{{"id", action.id},
                                     {"at", preciseText(action.at)},
                                     {"kind", action.kind.code()},
                                     {"reader_id", action.readerId.text()},
                                     {"subject", action.subject},
                                     {"result", action.result.code()},
                                     {"details", action.details}});
    present();
    m_job.drop();
    if (action.kind != ActionKind::Reconcile && action.kind != ActionKind::Run && action.kind != ActionKind::Unlink) {
        return;
    }
    m_job.start(
        m_workspace->session(),
        [id = action.id](workflows::Context& context) { return readActionChanges(context, id); },
        [this](workflows::ActionChanges changes) {
            m_changes = std::move(changes);
            present();
        },
        [this](const Failure& failure) {
            m_changesText->setText(tr("That could not be read. %1").arg(failure.message));
            m_changesTitle->show();
            m_changesText->show();
        });
}

void ActivityDetails::present() {
    const Action& action = m_entry.action;
    const QString moment = zonedMomentText(action.at, m_workspace->zone());
    m_title->setText(actionText(action));
    m_byline->setText(m_entry.email.isEmpty() ? tr("By %1 on %2").arg(action.actor, moment)
                                              : tr("By %1 on %2, for %3").arg(action.actor, moment, m_entry.email));
    m_result->set(resultTone(action.result), actionOutcomeText(action));
    m_reason->setText(action.reason);
    m_changesText->setText(changesText());
    m_changesTitle->setVisible(m_changes.total > 0);
    m_changesText->setVisible(m_changes.total > 0);
    m_openReader->setVisible(!action.readerId.isEmpty());
}

QString ActivityDetails::changesText() const {
    QStringList parts;
    for (const LedgerChange& change : m_changes.first) {
        QStringList lines{tr("%1: %2").arg(change.subscriptionId, ledgerChangeText(change))};
        const auto before = change.before ? std::optional(change.before->toJson()) : std::nullopt;
        for (const FieldChange& field :
             describeFields(before, change.after.toJson(), m_changes.catalogue, m_workspace->zone())) {
            if (field.changed) {
                lines.append(tr("%1: %2 → %3").arg(field.label, field.before, field.after));
            }
        }
        parts.append(lines.join('\n'));
    }
    if (const qint64 more = m_changes.total - m_changes.first.size(); more > 0) {
        parts.append(Tr::tr("And %Ln more changes.", nullptr, more));
    }
    return parts.join("\n\n");
}

} // namespace readerdesk::ui
