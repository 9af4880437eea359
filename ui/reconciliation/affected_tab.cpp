#include "ui/reconciliation/affected_tab.h"

#include "models/items/run_tables.h"
#include "models/wording/overview/figures.h"
#include "models/wording/phrases.h"
#include "models/wording/runs/run_text.h"
#include "models/wording/times.h"
#include "ui/reconciliation/held_tabs.h"
#include "ui/reconciliation/run_now.h"
#include "ui/widgets/board.h"
#include "ui/widgets/wrapping.h"

namespace readerdesk::ui {

AffectedTab::AffectedTab(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace),
      m_list(new ReaderList<AffectedReader>(workspace, "affected", tr("Affected readers"), items::affectedColumns())) {
    auto* controls = new WrappingRow;
    controls->setSpacing(partSpacing);
    for (const RunScope scope : {RunScope::Recent, RunScope::All}) {
        QPushButton* start = scope == RunScope::All ? button("checkAll", tr("Check everyone"))
                                                    : primary(button("checkRecent", tr("Check the last 7 days")));
        connect(start, &QPushButton::clicked, this, [this, scope] { look(scope); });
        controls->addWidget(start);
    }
    controls->addWidget(m_runNow);
    offerRun({});
    connect(m_runNow, &QPushButton::clicked, this, [this] { askToRunNow(*m_workspace, window(), *m_preview); });
    m_cost->setObjectName("affectedCost");
    m_cost->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    controls->addWidget(m_cost, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(m_list, 1);

    addControls();
    m_list->follow(m_job);
    m_list->showEmpty(tr("Find readers before they complain"),
                      tr("A check compares the site with Stripe and changes nothing. It lists who has paid and is "
                         "locked out, who will be within 7 days, and who has access without paying."));
    connect(m_list, &StatePane::retryRequested, this, [this] { look(m_scope); });
    connect(&workspace, &Workspace::dataChanged, this, [this] {
        offerRun({});
        m_list->showOutOfDate(tr("Something has been changed since this check."));
    });
}

void AffectedTab::addControls() {
    using Rows = QList<AffectedReader>;
    m_list->addRepairControl("Repair", tr("Repair…"), &AffectedReader::cause);
    m_list->addControl(
        "Exempt", tr("Exempt…"),
        [this](const Rows& rows) {
            return std::ranges::count(rows, Harm::Unpaid, &AffectedReader::harm) < rows.size()
                       ? tr("An exemption is for someone who has access without paying.")
                       : m_workspace->whyDisabled(Role::Engineer);
        },
        [this](const Rows& rows) { askToExempt(*m_workspace, window(), subscriptionsIn(rows), false); });
}

void AffectedTab::look(RunScope scope) {
    m_scope = scope;
    m_cost->clear();
    offerRun({});
    m_list->showLoading(tr("Comparing the site with Stripe"));
    m_job.start(
        m_workspace->session(),
        [scope](workflows::Context& context) {
            return workflows::previewRun(context, workflows::RunRequest::of(scope, context.configuration()));
        },
        [this](const workflows::RunReport& report) { present(report); },
        [this](const Failure& failure) { m_list->showFailure(failure); });
}

void AffectedTab::offerRun(std::optional<workflows::RunReport> preview) {
    m_preview = std::move(preview);
    enableUnless(m_runNow,
                 m_preview ? m_workspace->whyDisabled(Role::Engineer) : tr("Check first, to see what a run would do."));
}

void AffectedTab::present(const workflows::RunReport& report) {
    offerRun(report);
    const RunRecord& run = report.run;
    m_workspace->board().post({lockedOutFigure(report.affected, run)});
    m_cost->setText(tr("%1 checked on %2, with %3 to Stripe")
                        .arg(Tr::tr("%Ln subscriptions", nullptr, run.checked),
                             zonedMomentText(run.startedAt, m_workspace->zone()),
                             Tr::tr("%Ln requests", nullptr, run.requests)));
    QStringList gaps;
    const auto countHeld = [&](HoldReason reason) {
        return std::ranges::count(report.held, codeOf(reason), &HeldItem::reasonCode);
    };
    if (const qint64 unknown = countHeld(HoldReason::ReadFailed) + countHeld(HoldReason::NotFoundAtStripe);
        unknown > 0) {
        gaps.append(Tr::tr("%Ln subscriptions could not be verified at Stripe.", nullptr, unknown));
    }
    if (run.skipped > 0) {
        gaps.append(Tr::tr("%Ln that have just changed at Stripe are left out.", nullptr, run.skipped));
    }
    m_list->present(report.affected, distinct(QStringList{affectedText(report.affected)} + gaps).join(' '));
    if (report.affected.isEmpty()) {
        const QString differences = run.changed + run.held == 0 ? QString()
                                                                : Tr::tr("%Ln subscriptions differ in other ways.",
                                                                         nullptr, run.changed + run.held);
        m_list->showEmpty(
            m_scope == RunScope::All ? tr("Nobody's access was found wrong")
                                     : tr("Nobody's access was found wrong among the last 7 days' changes"),
            distinct(gaps + QStringList{differences}).join(' '), {}, gaps.isEmpty() ? Tone::Good : Tone::Neutral);
    }
}

} // namespace readerdesk::ui
