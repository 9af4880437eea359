#include "ui/activity/activity_filters.h"

#include "models/wording/timeline/action_text.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/wrapping.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace readerdesk::ui {

ActivityFilters::ActivityFilters(QWidget* parent)
    : QWidget(parent), m_text(named(new QLineEdit, "activityText", tr("Filter by text"))) {
    auto* row = new WrappingRow(this);
    row->setContentsMargins({});
    m_text->setPlaceholderText(tr("Filter by reader, id or reason"));
    m_text->setClearButtonEnabled(true);
    row->addWidget(m_text, 1);
    m_text->setMinimumWidth(fontMetrics().averageCharWidth() * 32);

    m_actor = addChoice("activityActor", tr("Who"), tr("Anyone"));
    m_kind = addChoice("activityKind", tr("Kind of action"), tr("Any action"));
    for (const ActionKind kind : valuesOf<ActionKind>()) {
        m_kind->addItem(labelOf(kind), codeOf(kind));
    }
    m_result = addChoice("activityResult", tr("Result"), tr("Any result"));
    m_period = addChoice("activityPeriod", tr("Time"), tr("Any time"));
    for (const auto& [hours, title] : {std::pair{1, tr("Last hour")},
                                       {24, tr("Last 24 hours")},
                                       {7 * 24, tr("Last 7 days")},
                                       {30 * 24, tr("Last 30 days")}}) {
        m_period->addItem(title, hours);
    }

    m_pause.setSingleShot(true);
    m_pause.setInterval(300ms);
    connect(m_text, &QLineEdit::textEdited, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &ActivityFilters::changed);
}

QComboBox* ActivityFilters::addChoice(const QString& name, const QString& spoken, const QString& any) {
    auto* choice = named(new QComboBox, name, spoken);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    choice->addItem(any);
    layout()->addWidget(choice);
    connect(choice, &QComboBox::activated, this, &ActivityFilters::changed);
    return choice;
}

workflows::ActivityFilter ActivityFilters::filter() const {
    const std::chrono::hours within(m_period->currentData().toInt());
    return {.actor = m_actor->currentData().toString(),
            .kind = m_kind->currentData().toString(),
            .result = m_result->currentData().toString(),
            .within = within == 0h ? std::nullopt : std::optional<Duration>(within),
            .text = m_text->text().trimmed()};
}

void ActivityFilters::reset(const QString& text) {
    m_pause.stop();
    m_text->setText(text);
    for (QComboBox* choice : {m_actor, m_kind, m_result, m_period}) {
        choice->setCurrentIndex(0);
    }
}

void ActivityFilters::offer(const QStringList& actors, const QStringList& results) {
    for (const QString& actor : actors) {
        if (m_actor->findData(actor) < 0) {
            m_actor->addItem(actor, actor);
        }
    }
    for (const QString& result : results) {
        if (m_result->findData(result) < 0) {
            m_result->addItem(resultText(Stored<ActionResult>(result)), result);
        }
    }
}

} // namespace readerdesk::ui
