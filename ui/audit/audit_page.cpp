#include "ui/audit/audit_page.h"

#include "models/wording/phrases.h"
#include "models/wording/pipeline/sight_text.h"
#include "ui/audit/audit_summary.h"
#include "ui/audit/incidents_pane.h"
#include "ui/widgets/range_picker.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wrapping.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace readerdesk::ui {

struct AuditPage::Result {
    workflows::AuditReport report;
    FindingsView missing;
    FindingsView noEffect;
    FindingsView late;
    FindingsView notEmitted;

    static Result of(workflows::AuditReport report) {
        const auto audit = std::make_shared<const Audit>(std::exchange(report.audit, {}));
        QList<MissCluster> recovered = audit->outages;
        recovered.removeIf(
            [&](const MissCluster& cluster) { return eventsIn(audit->late, {.range = cluster.range()}).isEmpty(); });
        return {std::move(report),
                {audit, audit->missing, heatGridOf(audit->missing, audit->range), audit->shape.clusters},
                {audit, audit->noEffect, heatGridOf(audit->noEffect, audit->range)},
                {audit, audit->late, heatGridOf(audit->late, audit->range), recovered},
                {audit, audit->notEmitted}};
    }
};

AuditPage::AuditPage(Workspace& workspace)
    : Page(workspace),
      m_range(new RangePicker(workspace, "auditRange",
                              {{tr("Last 24 hours"), 24h}, {tr("Last 7 days"), 168h}, {tr("Last 30 days"), 720h}})),
      m_summary(new AuditSummary), m_tabs(named(new QTabWidget, "auditTabs", tr("Findings"))),
      m_missing(
          new FindingsPane(workspace, "missingEvents", tr("Missing events"), Tone::Problem, items::missColumns())),
      m_noEffect(new FindingsPane(workspace, "noEffectRows", tr("Events that had no effect"), Tone::Problem,
                                  items::noEffectColumns())),
      m_late(new FindingsPane(workspace, "lateEvents", tr("Events that arrived late"), Tone::Warning,
                              items::lateColumns())),
      m_notEmitted(new FindingsPane(workspace, "notEmitted", tr("Repairs that the site did not announce"),
                                    Tone::Warning, items::notEmittedColumns())),
      m_pane(named(new StatePane(buildContent()), "auditState", tr("Audit"))),
      m_views(named(new QTabWidget, "auditViews", tr("Events, or incidents"))),
      m_incidents(new IncidentsPane(workspace)) {
    m_range->setLength(168h);
    m_cost->setObjectName("auditCost");
    m_notEmitted->explainWith(notEmittedText());
    m_pane->follow(m_job);
    m_views->setDocumentMode(true);
    m_views->addTab(buildEventsView(), tr("Events"));
    m_views->addTab(m_incidents, tr("Incidents"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->addWidget(m_views);

    connect(m_pane, &StatePane::retryRequested, this, [this] { audit(false); });
    connect(m_range, &RangePicker::presetChosen, this, [this] { audit(false); });
    connect(m_views, &QTabWidget::currentChanged, this, &AuditPage::readIncidents);
    connect(m_incidents, &IncidentsPane::auditWanted, this, [this](const TimeRange& range) {
        m_range->setCustomRange({std::chrono::floor<std::chrono::minutes>(range.from),
                                 std::chrono::ceil<std::chrono::minutes>(range.until)});
        m_views->setCurrentIndex(0);
        audit(false);
    });
    connect(&workspace, &Workspace::zoneChanged, this, &AuditPage::describe);
}

QWidget* AuditPage::buildEventsView() {
    QPushButton* run = button("auditRun", tr("Audit"));
    connect(run, &QPushButton::clicked, this, [this] { audit(false); });
    auto* controls = new WrappingRow;
    controls->addWidget(m_range);
    controls->addWidget(run);
    controls->addStretch();
    controls->addWidget(m_cost);
    auto* view = new QWidget;
    auto* layout = new QVBoxLayout(view);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    layout->addLayout(controls);
    layout->addWidget(m_pane, 1);
    return view;
}

QWidget* AuditPage::buildContent() {
    m_tabs->setDocumentMode(true);
    for (FindingsPane* pane : {m_missing, m_noEffect, m_late, m_notEmitted}) {
        m_tabs->addTab(pane, {});
    }
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addWidget(m_warning);
    column->addWidget(m_summary);
    column->addWidget(m_tabs, 1);
    return content;
}

void AuditPage::refresh() {
    if (m_views->currentWidget() == m_incidents) {
        readIncidents();
        return;
    }
    if (std::exchange(m_introduced, true)) {
        audit(false);
        return;
    }
    m_pane->showEmpty(
        tr("Did every event reach the site?"),
        hasFullLog(workspace().session()->knownVocabulary())
            ? tr("The audit compares Stripe's own list of events with the site's rows. It finds what never arrived "
                 "and what arrived without effect, and changes nothing in the site.")
            : tr("The audit reads Stripe's own list of events. It finds what Stripe could not deliver and whom that "
                 "locks out, and changes nothing in the site."),
        tr("Start the audit"));
}

void AuditPage::open(const QString& hours) {
    if (!hours.isEmpty()) {
        m_range->setLength(std::chrono::hours(hours.toInt()));
        m_views->setCurrentIndex(0);
        m_introduced = true;
    }
    refresh();
}

void AuditPage::becameOutOfDate() {
    readIncidents();
    if (m_pane->state() != StatePane::State::Content || !m_audit) {
        return;
    }
    // Only an engineer's audit fills the index, which makes the same audit cheap.
    if (workspace().whyDisabled(Role::Engineer).isEmpty()) {
        audit(true);
    } else {
        m_pane->showOutOfDate();
    }
}

void AuditPage::readIncidents() {
    if (m_views->currentWidget() == m_incidents) {
        m_incidents->read(m_audit ? m_audit->incidents : QList<Incident>());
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
        for (FindingsPane* pane : {m_missing, m_noEffect, m_late}) {
            pane->showAll();
        }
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
    m_indexFailure = result.report.indexFailure;
    describe();
    const QString requests = Tr::tr("%Ln requests to Stripe", nullptr, result.report.requests);
    m_cost->setText(
        result.report.fromIndex == 0
            ? requests
            : tr("%1, %2").arg(requests, Tr::tr("%Ln events from our index", nullptr, result.report.fromIndex)));
    presentLists(std::move(result), isFirst);
    m_pane->showContent();
    readIncidents();
}

void AuditPage::presentLists(Result result, bool isFirst) {
    const Audit& audit = *m_audit;
    bool mayChooseTab = isFirst;
    const auto show = [&](FindingsPane* pane, FindingsView& view, const QString& title, const QString& whenEmpty,
                          const QString& whyUnseen) {
        m_tabs->setTabText(m_tabs->indexOf(pane),
                           whyUnseen.isEmpty() ? tr("%1 (%2)").arg(title, numberText(view.events.size())) : title);
        if (!view.events.isEmpty() && std::exchange(mayChooseTab, false)) {
            m_tabs->setCurrentWidget(pane);
        }
        pane->present(std::move(view), whenEmpty, whyUnseen);
    };
    const QString instead = tr("Reconciliation finds every reader whose rows differ from Stripe.");
    QString whyNoneEmitted = audit.site.hasOutbox ? noFullLogText(audit.site) : noEmissionsText(audit.site);
    if (whyNoneEmitted.isEmpty() && audit.ledgerHidden) {
        whyNoneEmitted = tr("This login cannot read our ledger.");
    }
    show(m_missing, result.missing, missesTitle(audit),
         audit.unread.isEmpty() ? noMissText(audit) : tr("%1 from the part that was audited").arg(noMissText(audit)),
         {});
    show(m_noEffect, result.noEffect, tr("Arrived without effect"),
         hasFullLog(audit.site) ? tr("Nothing arrived without effect") : tr("Nothing is left unfinished"),
         audit.seesNoEffect() ? QString() : joinedSentences({noRowsText(audit.site), instead}));
    show(m_notEmitted, result.notEmitted, tr("Not emitted"), tr("No known event was kept from the outbox by a repair"),
         whyNoneEmitted);
    show(m_late, result.late, tr("Arrived late"), tr("Nothing arrived late"),
         audit.seesLate()
             ? QString()
             : joinedSentences({noFullLogText(audit.site), tr("Stripe's dashboard has the time of each delivery.")}));
}

void AuditPage::describe() {
    if (m_audit) {
        m_summary->present(*m_audit, workspace().zone());
        m_warning->set(Tone::Warning, auditWarnings(*m_audit, m_indexFailure, workspace().zone()).join(' '));
    }
}

} // namespace readerdesk::ui
