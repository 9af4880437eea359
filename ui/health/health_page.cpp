#include "ui/health/health_page.h"

#include "models/items/pipeline_tables.h"
#include "models/wording/times.h"
#include "models/workflows/pipeline/check_health.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QScrollArea>

namespace readerdesk::ui {

HealthPage::HealthPage(Workspace& workspace)
    : Page(workspace), m_checks(new items::ListModel<HealthCheck>(items::healthCheckColumns(), this)),
      m_table(new TableView(workspace, m_checks, "healthChecks", tr("Checks"))),
      m_pane(named(new StatePane(buildContent()), "healthState", tr("Pipeline health"))) {
    m_pane->follow(m_job);
    QPushButton* check = button("healthCheck", tr("Check now"));
    auto* controls = new QHBoxLayout;
    controls->addWidget(check);
    controls->addWidget(m_checkedAt, 1);
    controls->addWidget(m_table->makeExportButton());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->addLayout(controls);
    layout->addWidget(m_pane, 1);

    connect(check, &QPushButton::clicked, this, &HealthPage::refresh);
    connect(m_pane, &StatePane::retryRequested, this, &HealthPage::refresh);
    connect(&workspace, &Workspace::zoneChanged, this, &HealthPage::showCheckedAt);
}

QWidget* HealthPage::buildContent() {
    m_table->setWordWrap(true);
    m_table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->verticalHeader()->setMinimumSectionSize(fontMetrics().height() * 2 + 10);

    auto* columns = new QHBoxLayout;
    columns->setSpacing(partSpacing);
    columns->addWidget(m_table, 13);
    columns->addWidget(buildStepsCard(), 7);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(partSpacing);
    column->addWidget(buildStateCard());
    column->addLayout(columns, 1);
    return content;
}

QWidget* HealthPage::buildStateCard() {
    m_title->setObjectName("healthTitle");
    m_evidence->setObjectName("healthEvidence");
    m_inference->setObjectName("healthInference");
    auto* layout = new QGridLayout(m_card);
    layout->setContentsMargins(12, 10, 12, 10);
    layout->setVerticalSpacing(4);
    layout->addWidget(m_mark, 0, 0);
    layout->addWidget(m_title, 0, 1);
    layout->addWidget(m_evidence, 1, 1);
    layout->addWidget(m_inference, 2, 1);
    return m_card;
}

QWidget* HealthPage::buildStepsCard() {
    auto* steps = new QWidget;
    auto* stepsColumn = new QVBoxLayout(steps);
    stepsColumn->setContentsMargins({});
    m_steps = new QGridLayout;
    m_steps->setVerticalSpacing(partSpacing);
    m_steps->setColumnStretch(1, 1);
    stepsColumn->addLayout(m_steps);
    stepsColumn->addStretch();
    auto* scroller = named(new QScrollArea, "healthSteps", tr("What to do"));
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setBackgroundRole(QPalette::Base);
    scroller->setWidget(steps);

    QPushButton* audit = button("healthAudit", tr("Audit the last 24 hours"));
    QPushButton* parked = button("healthParked", tr("Open Parked"));
    connect(audit, &QPushButton::clicked, this, [this] { workspace().showPage("audit", "24"); });
    connect(parked, &QPushButton::clicked, this, [this] { workspace().showPage("parked"); });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(audit);
    buttons->addWidget(parked);
    buttons->addStretch();

    auto* card = new Card;
    auto* layout = new QVBoxLayout(card);
    layout->setContentsMargins(12, 10, 12, 10);
    layout->addWidget(heading(tr("What to do"), 1.1));
    layout->addWidget(scroller, 1);
    layout->addLayout(buttons);
    return card;
}

void HealthPage::refresh() {
    m_at.reset();
    showCheckedAt();
    m_checks->setRows({});
    m_pane->showLoading(tr("Checking the pipeline"));
    m_job.start(
        workspace().session(), workflows::checkHealth, [this](const Health& health) { present(health); },
        [this](const Failure& failure) { m_pane->showFailure(failure); });
}

void HealthPage::becameOutOfDate() {
    m_pane->showOutOfDate();
}

void HealthPage::present(const Health& health) {
    m_at = health.facts.lastHour.now;
    showCheckedAt();
    m_card->setTone(healthTone(health));
    m_mark->setTone(healthTone(health));
    m_title->setText(healthTitle(health));
    m_evidence->setText(tr("Seen: %1").arg(health.evidence));
    m_inference->setText(tr("Inferred: %1").arg(health.inference));
    m_inference->setHidden(health.inference.isEmpty());
    m_checks->setRows(health.checks);
    presentSteps(health.steps);
    m_pane->showContent();
}

void HealthPage::presentSteps(const QStringList& steps) {
    while (const std::unique_ptr<QLayoutItem> item{m_steps->takeAt(0)}) {
        delete item->widget();
    }
    for (int step = 0; step < steps.size(); ++step) {
        m_steps->addWidget(muted(plainLabel(QString::number(step + 1) + '.')), step, 0, Qt::AlignTop);
        m_steps->addWidget(paragraph(steps[step]), step, 1);
    }
    if (steps.isEmpty()) {
        m_steps->addWidget(muted(paragraph(tr("Nothing. For trouble before the last hour, run an audit."))), 0, 1);
    }
}

void HealthPage::showCheckedAt() {
    m_checkedAt->setText(m_at ? tr("Checked %1").arg(momentText(*m_at, workspace().zone())) : QString());
}

} // namespace readerdesk::ui
