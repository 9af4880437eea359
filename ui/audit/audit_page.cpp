#include "ui/audit/audit_page.h"

#include "ui/audit/audit_summary.h"
#include "ui/widgets/range_picker.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace readerdesk::ui {

struct AuditPage::Result {
    workflows::AuditReport report;
    FindingsView missing;
    FindingsView noEffect;

    static Result of(workflows::AuditReport report) {
        const auto audit = std::make_shared<const Audit>(std::exchange(report.audit, {}));
        return {std::move(report),
                {audit, audit->missing, heatGridOf(audit->missing, audit->range), audit->shape.clusters},
                {audit, audit->noEffect, heatGridOf(audit->noEffect, audit->range)}};
    }
};

AuditPage::AuditPage(Workspace& workspace)
    : Page(workspace),
      m_range(new RangePicker(workspace, "auditRange",
                              {{tr("Last 24 hours"), 24h}, {tr("Last 7 days"), 168h}, {tr("Last 30 days"), 720h}})),
      m_summary(new AuditSummary), m_tabs(named(new QTabWidget, "auditTabs", tr("Findings"))),
      m_missing(new FindingsPane(workspace, "missingEvents", tr("Events that never arrived"), items::missColumns())),
      m_noEffect(
          new FindingsPane(workspace, "noEffectRows", tr("Events that had no effect"), items::noEffectColumns())),
      m_pane(named(new StatePane(buildContent()), "auditState", tr("Audit"))) {
    m_range->setLength(168h);
    m_cost->setObjectName("auditCost");
    m_pane->follow(m_job);
    QPushButton* run = button("auditRun", tr("Audit"));
    auto* controls = new QHBoxLayout;
    controls->addWidget(m_range);
    controls->addWidget(run);
    controls->addStretch();
    controls->addWidget(m_cost);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->addLayout(controls);
    layout->addWidget(m_pane, 1);

    const auto startAfresh = [this] { audit(false); };
    connect(run, &QPushButton::clicked, this, startAfresh);
    connect(m_pane, &StatePane::retryRequested, this, startAfresh);
    connect(m_range, &RangePicker::presetChosen, this, startAfresh);
    connect(&workspace, &Workspace::zoneChanged, this, [this](Zone zone) {
        if (m_audit) {
            m_summary->present(*m_audit, zone);
        }
    });
}

QWidget* AuditPage::buildContent() {
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_missing, {});
    m_tabs->addTab(m_noEffect, {});
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addWidget(m_warning);
    column->addWidget(m_summary);
    column->addWidget(m_tabs, 1);
    return content;
}

void AuditPage::refresh() {
    if (std::exchange(m_introduced, true)) {
        audit(false);
        return;
    }
    m_pane->showEmpty(
        tr("Did every event reach billing?"),
        tr("The audit compares Stripe's own list of events with billing's rows. It finds what never arrived "
           "and what arrived without effect, and changes nothing in billing."),
        tr("Start the audit"));
}

void AuditPage::open(const QString& hours) {
    if (!hours.isEmpty()) {
        m_range->setLength(std::chrono::hours(hours.toInt()));
        m_introduced = true;
    }
    refresh();
}

void AuditPage::becameOutOfDate() {
    // Only a database that is set up can be acted on, and its index makes the same audit cheap.
    if (m_pane->state() == StatePane::State::Content && m_audit) {
        audit(true);
    }
}

void AuditPage::audit(bool again) {
    if (again) {
        m_pane->showReloading(tr("Auditing"));
    } else {
        const std::optional<TimeRange> custom = m_range->customRange();
        m_request = custom ? workflows::AuditRequest{.from = custom->from, .until = custom->until}
                           : workflows::AuditRequest{.length = m_range->length()};
        m_pane->showLoading(tr("Auditing"));
    }
    m_introduced = true;
    m_cost->clear();
    m_job.start(
        workspace().session(),
        [request = m_request](workflows::Context& context) {
            return Result::of(workflows::runAudit(context, request));
        },
        [this](Result result) { present(std::move(result)); },
        [this](const Failure& failure) { m_pane->showFailure(failure); });
}

void AuditPage::present(Result result) {
    const bool isFirst = !m_audit;
    items::discard(std::exchange(m_audit, result.missing.audit));
    const bool whole = m_audit->unread.isEmpty();
    m_summary->present(*m_audit, workspace().zone());
    m_warning->set(Tone::Warning, result.report.indexWarning);
    const QString requests = counted(result.report.requests, tr("%1 request to Stripe"), tr("%1 requests to Stripe"));
    m_cost->setText(result.report.fromIndex == 0
                        ? requests
                        : tr("%1, %2").arg(requests, counted(result.report.fromIndex, tr("%1 event from our index"),
                                                             tr("%1 events from our index"))));
    m_tabs->setTabText(0, counted(m_audit->missing.size(), tr("Never arrived (%1)"), tr("Never arrived (%1)")));
    m_tabs->setTabText(
        1, counted(m_audit->noEffect.size(), tr("Arrived without effect (%1)"), tr("Arrived without effect (%1)")));
    if (isFirst && m_audit->missing.isEmpty() && !m_audit->noEffect.isEmpty()) {
        m_tabs->setCurrentWidget(m_noEffect);
    }
    m_missing->present(std::move(result.missing),
                       whole ? tr("No event is missing") : tr("No event is missing from the part that was audited"));
    m_noEffect->present(std::move(result.noEffect), tr("Nothing arrived without effect"));
    m_pane->showContent();
}

} // namespace readerdesk::ui
