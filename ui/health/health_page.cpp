#include "ui/health/health_page.h"

#include "models/items/health_table.h"
#include "models/items/roles.h"
#include "models/wording/overview/figures.h"
#include "models/wording/pipeline/health_text.h"
#include "models/wording/pipeline/sight_text.h"
#include "models/workflows/pipeline/check_health.h"
#include "ui/widgets/board.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wrapping.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QScrollArea>

namespace readerdesk::ui {
namespace {

/// Leaves room around wrapped text, and marks a note too, so that the results line up.
class CheckDelegate : public ToneDelegate {
public:
    using ToneDelegate::ToneDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QSize size = ToneDelegate::sizeHint(option, index);
        const int oneLine = rowHeight(option.fontMetrics);
        return size.height() > oneLine ? size + QSize(0, oneLine - option.fontMetrics.height()) : size;
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        ToneDelegate::initStyleOption(option, index);
        if (index.data(items::toneRole).isValid() && option->icon.isNull()) {
            option->features |= QStyleOptionViewItem::HasDecoration;
            option->icon = toneIcon(Tone::Neutral);
            option->decorationSize = QSize(1, 1) * option->fontMetrics.height();
        }
    }
};

} // namespace

HealthPage::HealthPage(Workspace& workspace)
    : Page(workspace), m_checks(new items::ListModel<CheckLine>(items::healthCheckColumns(), this)),
      m_table(new TableView(workspace, m_checks, "healthChecks", tr("Checks"))),
      m_pane(named(new StatePane(buildContent()), "healthState", tr("Pipeline health"))),
      m_watch(named(new PingWatch(workspace), "healthPingWatch", tr("Watch for a ping"))) {
    m_table->identifyRowsBy({"name"});
    m_pane->follow(m_job);
    QPushButton* checkNow = primary(button("healthCheck", tr("Check now")));
    auto* controls = new QHBoxLayout;
    controls->addWidget(checkNow);
    controls->addWidget(m_watchButton);
    controls->addStretch();
    controls->addWidget(m_table->makeExportButton());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->addLayout(controls);
    layout->addWidget(m_watch);
    layout->addWidget(m_pane, 1);

    connect(checkNow, &QPushButton::clicked, this, &HealthPage::refresh);
    connect(m_pane, &StatePane::retryRequested, this, &HealthPage::refresh);
    connect(&workspace, &Workspace::zoneChanged, this, &HealthPage::present);
    connect(m_watchButton, &QPushButton::clicked, this, [this] { m_watch->start(m_health->facts.lastPing); });
    connect(m_watch, &PingWatch::watchingChanged, this, &HealthPage::offerWatch);
    connect(m_watch, &PingWatch::arrived, this, &HealthPage::check);
}

QWidget* HealthPage::buildContent() {
    m_table->setItemDelegate(new CheckDelegate(m_table));
    m_table->setWordWrap(true);
    m_table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);

    auto* columns = new TurningSplitter;
    columns->addWidget(m_table);
    columns->addWidget(buildStepsCard());
    columns->setSizes({6500, 3500});
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(partSpacing);
    column->addWidget(buildStateCard());
    column->addWidget(columns, 1);
    return content;
}

QWidget* HealthPage::buildStateCard() {
    m_title->setObjectName("healthTitle");
    m_title->setWordWrap(true);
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
    auto* buttons = new WrappingRow;
    buttons->addWidget(audit);
    buttons->addWidget(parked);
    if (workspace().session()->knownVocabulary().traits.log == EventLog::None) {
        parked->hide();
    }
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
    m_watch->dismissResult();
    check();
}

void HealthPage::check() {
    m_health.reset();
    offerWatch();
    m_checks->setRows({});
    m_pane->showLoading(tr("Checking the pipeline"));
    m_job.start(
        workspace().session(), workflows::checkHealth,
        [this](const Health& health) {
            m_health = health;
            workspace().board().post({deliveryFigure(health)});
            present();
            offerWatch();
            m_pane->showContent();
        },
        [this](const Failure& failure) { m_pane->showFailure(failure); });
}

void HealthPage::becameOutOfDate() {
    m_pane->showOutOfDate();
}

void HealthPage::offerWatch() {
    const QString whyNot = noPingWatchText(workspace().session()->knownVocabulary());
    enableUnless(m_watchButton, whyNot);
    m_watchButton->setEnabled(whyNot.isEmpty() && m_health && !m_watch->isWatching());
}

void HealthPage::present() {
    if (!m_health) {
        return;
    }
    const Zone zone = workspace().zone();
    const HealthText text = describeHealth(*m_health, zone);
    m_card->setTone(m_health->tone());
    m_mark->setTone(m_health->tone());
    m_title->setText(text.title);
    m_evidence->setText(tr("Seen: %1").arg(text.evidence));
    m_inference->setText(tr("Inferred: %1").arg(text.inference));
    m_inference->setHidden(text.inference.isEmpty());
    m_checks->setRows(checkLines(*m_health, zone));
    presentSteps(text.steps);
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

} // namespace readerdesk::ui
