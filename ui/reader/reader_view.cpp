#include "ui/reader/reader_view.h"

#include "models/items/roles.h"
#include "models/wording/phrases.h"
#include "ui/actions/actions.h"
#include "ui/actions/decisions.h"
#include "ui/desk/desk.h"
#include "ui/desk/reply_dialog.h"
#include "ui/reader/access_band.h"
#include "ui/reader/link_button.h"
#include "ui/reader/payments_pane.h"
#include "ui/reader/reader_title.h"
#include "ui/reader/subscriptions_sheet.h"
#include "ui/reader/timeline_pane.h"
#include "ui/reader/verdict_card.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QShortcut>
#include <QTabBar>
#include <QTabWidget>

namespace readerdesk::ui {
namespace {

/// Takes the height that is left, and where that is less than the tab in view needs, makes the page scroll.
class ReaderTabs : public QTabWidget {
public:
    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override {
        const int least = std::max(currentWidget()->minimumSizeHint().height(), 13 * fontMetrics().height());
        return {0, tabBar()->sizeHint().height() + least};
    }
    bool hasHeightForWidth() const override { return false; }
};

} // namespace

ReaderView::ReaderView(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_title(new ReaderTitle), m_reply(replyButton()),
      m_desk(new Desk(workspace, this)), m_menu(named(new QMenu(this), "readerMenu", tr("More for this reader"))),
      m_body(new QScrollArea), m_verdict(new VerdictCard), m_band(new AccessBand),
      m_tabs(named(new ReaderTabs, "readerTabs", tr("About this reader"))),
      m_timeline(new TimelinePane(workspace, m_band)), m_payments(new PaymentsPane(workspace)),
      m_subscriptions(named(new SheetView, "subscriptions", tr("Subscriptions"))) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(partSpacing);
    layout->addLayout(buildHeader());
    layout->addWidget(m_body, 1);
    buildTabs();
    buildBody();

    auto* nextStep = new QShortcut(this);
    nextStep->setKeys({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    connect(nextStep, &QShortcut::activated, m_verdict, &VerdictCard::takeNextStep);
    connect(new QShortcut(Qt::CTRL | Qt::Key_T, this), &QShortcut::activated, this, &ReaderView::showTimeline);
    connect(m_reply, &QPushButton::clicked, this, &ReaderView::replyWanted);
    connect(&workspace, &Workspace::zoneChanged, this, [this] {
        if (m_report) {
            m_verdict->setReport(m_report, !isVerified(), m_workspace->zone());
            fillTab();
        }
    });
    connect(m_verdict, &VerdictCard::copied, &workspace, &Workspace::say);
    connect(m_verdict, &VerdictCard::refreshWanted, this, &ReaderView::refreshWanted);
    connect(m_verdict, &VerdictCard::stepChosen, this, &ReaderView::take);
    connect(m_verdict, &VerdictCard::entryChosen, this, [this](const QString& key) {
        m_timeline->showEntry(key);
        showTimeline();
    });
}

void ReaderView::buildBody() {
    auto* body = new QWidget;
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins({});
    column->setSpacing(partSpacing);
    column->addWidget(m_verdict);
    column->addWidget(m_desk->strip());
    column->addWidget(m_band);
    column->addWidget(m_tabs, 1);
    m_body->setObjectName("readerBody");
    m_body->setFrameShape(QFrame::NoFrame);
    m_body->setFocusPolicy(Qt::NoFocus);
    m_body->setWidgetResizable(true);
    m_body->setWidget(body);
    // The scroll area by itself follows only the Tab key, and would hide the focus that a shortcut gives.
    connect(qApp, &QApplication::focusChanged, body, [this, body](const QWidget* /*old*/, QWidget* now) {
        if (body->isAncestorOf(now) && QApplication::mouseButtons() == Qt::NoButton) {
            m_body->ensureWidgetVisible(now, 0, partSpacing);
        }
    });
}

void ReaderView::buildTabs() {
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName(m_tabs->accessibleName());
    for (const auto& [pane, title] : {std::pair<QWidget*, QString>{m_timeline, tr("Timeline")},
                                      {m_payments, tr("Payments")},
                                      {m_subscriptions, tr("Subscriptions")}}) {
        pane->setContentsMargins(0, partSpacing / 2, 0, 0);
        m_tabs->addTab(pane, title);
    }
    m_subscriptions->setViewportMargins(0, partSpacing, 0, 0);
    m_desk->addTabTo(m_tabs);
    connect(m_tabs, &QTabWidget::currentChanged, this, &ReaderView::fillTab);
    connect(m_tabs, &QTabWidget::currentChanged, m_tabs, &QWidget::updateGeometry);
    connect(m_band, &AccessBand::momentChosen, this, [this] { m_tabs->setCurrentWidget(m_timeline); });
    connect(new QShortcut(Qt::CTRL | Qt::Key_P, this), &QShortcut::activated, this,
            [this] { m_tabs->setCurrentWidget(m_payments); });
}

/// Only the one in view, so that the verdict does not wait for the others.
void ReaderView::fillTab() {
    if (m_tabs->currentWidget() == m_payments) {
        m_payments->setReport(m_report, !isVerified());
    } else if (m_tabs->currentWidget() == m_subscriptions) {
        m_subscriptions->setSheet(subscriptionsSheet(*m_report, m_workspace->zone()));
    }
}

void ReaderView::showTimeline() {
    m_tabs->setCurrentWidget(m_timeline);
    m_timeline->focusRows();
}

QBoxLayout* ReaderView::buildHeader() {
    QPushButton* more = button("more", tr("More"));
    more->setMenu(m_menu);
    m_menu->setToolTipsVisible(true);

    auto* header = new QHBoxLayout;
    header->setSpacing(6);
    header->addWidget(m_title, 1);
    for (QPushButton* each : {m_desk->noteButton(), m_reply, m_desk->escalateButton(), more}) {
        header->addWidget(each);
    }
    return header;
}

void ReaderView::startAfresh(const QString& soughtId) {
    m_soughtId = soughtId;
    m_body->verticalScrollBar()->setValue(0);
    m_timeline->startAfresh();
    m_tabs->setCurrentWidget(m_timeline);
}

void ReaderView::setReport(Report report, bool checking) {
    // The same search can come to mean someone else.
    if (m_report && m_report->facts.stored.reader.id != report->facts.stored.reader.id) {
        m_timeline->startAfresh();
    }
    m_report = std::move(report);
    m_checking = checking;
    const StoredFacts& stored = m_report->facts.stored;
    m_title->set(stored.reader.name(),
                 distinct(QStringList{m_report->verdict.planName} + stored.ownCustomers()).join("  ·  "));
    // It would otherwise go out half checked, a moment before the answer.
    m_reply->setEnabled(!checking);
    m_desk->setReport(m_report, checking);
    fillMenu();
    m_verdict->setReport(m_report, checking, m_workspace->zone());
    m_timeline->setReport(m_report, keyToSelect());
    fillTab();
}

/// What was searched for, or else the cause of the trouble.
QString ReaderView::keyToSelect() const {
    const Verdict& verdict = m_report->verdict;
    QString cause = verdict.cause == Cause::Healthy ? QString() : verdict.evidence.value(0);
    if (verdict.cause == Cause::ChangedOutsideBilling) {
        // No event is to blame, so the subscription's latest entry says more.
        cause = verdict.explainedId;
    }
    if (cause.isEmpty() && verdict.pastLockout && verdict.pastLockout->event) {
        cause = verdict.pastLockout->event->key;
    }
    for (const QString& id : {m_soughtId, cause}) {
        if (const TimelineEntry* entry = entryAbout(m_report->timeline, id)) {
            return entry->key;
        }
    }
    return {};
}

void ReaderView::fillMenu() {
    const StoredFacts& stored = m_report->facts.stored;
    const QString readerId = queryFor(stored.reader.id);
    const auto addGuarded = [this](const QString& name, const QString& text, Role role,
                                   const std::function<void()>& run) {
        const std::optional<Failure> refusal = whyCannotAct(m_report->installation, role);
        QAction* action = m_menu->addAction(withoutMnemonics(text), this, run);
        action->setObjectName(name);
        action->setEnabled(!refusal);
        action->setToolTip(refusal ? items::plainToolTip(refusal->message) : QString());
    };
    m_menu->clear();
    m_menu->addAction(tr("Reconcile with Stripe…"), this, [this] { take(Offer::Step::Reconcile); })
        ->setObjectName("reconcile");
    addDecisionItems(*m_menu, *m_workspace, this, m_report);
    addGuarded("link", tr("Link a Stripe customer…"), Role::Engineer,
               [this, readerId] { askToLink(*m_workspace, this, readerId); });
    for (const QString& customer : stored.linkedCustomers) {
        addGuarded("unlink", tr("Unlink %1…").arg(customer), Role::Engineer,
                   [this, readerId, customer] { askToUnlink(*m_workspace, this, readerId, customer); });
    }
    m_menu->addSeparator();
    for (const QString& customer : stored.ownCustomers()) {
        m_menu->addAction(withoutMnemonics(tr("Open %1 in Stripe").arg(customer)), this,
                          [customer, dashboard = m_report->dashboard] { openAtStripe(customer, dashboard); });
    }
    m_menu->addAction(tr("Copy the reader's id"), this, [this, id = stored.reader.id.text()] {
        QApplication::clipboard()->setText(id);
        m_workspace->say(tr("Copied"));
    });
}

void ReaderView::take(Offer::Step step) {
    const Verdict& verdict = m_report->verdict;
    const QString readerId = queryFor(m_report->facts.stored.reader.id);
    switch (step) {
    case Offer::Step::Resend: askToResend(*m_workspace, this, verdict.eventsToResend); break;
    case Offer::Step::Reconcile: askToReconcile(*m_workspace, this, readerId); break;
    case Offer::Step::Link: askToLink(*m_workspace, this, readerId, verdict.customerToLink); break;
    case Offer::Step::Escalate: m_desk->escalate(); break;
    case Offer::Step::Decide: askToDecide(*m_workspace, this, m_report); break;
    case Offer::Step::Courtesy: askForDecision(*m_workspace, this, readerId, {ActionKind::Courtesy}); break;
    case Offer::Step::Reply: emit replyWanted(); break;
    case Offer::Step::CheckAgain: emit refreshWanted(); break;
    }
}

} // namespace readerdesk::ui
