#include "ui/reader/reader_page.h"

#include "models/domain/reader/query.h"
#include "ui/desk/stranger_view.h"
#include "ui/reader/reader_view.h"
#include "ui/reader/search_sheets.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QShortcut>
#include <QStackedWidget>
#include <QTableView>
#include <QTimer>

namespace readerdesk::ui {
namespace {

/// The event, invoice or payment that a search named, if it named one.
QString soughtIdIn(const QString& query) {
    using Kind = Query::Kind;
    for (const Query& each : queriesIn(query)) {
        if (QList{Kind::Event, Kind::Invoice, Kind::Charge, Kind::PaymentIntent}.contains(each.kind)) {
            return each.value;
        }
    }
    return {};
}

} // namespace

ReaderPage::ReaderPage(Workspace& workspace)
    : Page(workspace), m_stack(new QStackedWidget), m_sheets(named(new SheetView, "searchResult", tr("Search result"))),
      m_pane(named(new StatePane(m_stack), "readerState", tr("Reader"))) {
    m_sheets->setMaximumWidth(fontMetrics().horizontalAdvance('0') * 96);
    m_sheets->setFocusPolicy(Qt::NoFocus);
    auto* centred = new QHBoxLayout(m_sheetFrame);
    centred->setContentsMargins(0, fontMetrics().height() * 4, 0, 0);
    centred->addWidget(m_sheets);
    m_stack->addWidget(m_sheetFrame);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, partSpacing, pageMargin, partSpacing);
    layout->addWidget(m_pane);

    m_pane->follow(m_job);
    connect(m_pane, &StatePane::retryRequested, this,
            [this] { m_pane->state() == StatePane::State::Empty ? reply() : refresh(); });
    connect(&m_check, &ReaderCheck::reported, this, &ReaderPage::showReport);
    connect(&m_check, &ReaderCheck::failed, this, &ReaderPage::showFailure);
}

void ReaderPage::open(const QString& query) {
    m_query = query.trimmed();
    m_isNewSearch = true;
    refresh();
}

void ReaderPage::refresh() {
    m_check.drop();
    m_replyTopic.reset();
    if (m_query.isEmpty()) {
        m_job.drop();
        showSheet(welcomeSheet());
        return;
    }
    // The last reader must not stay in view, with live buttons, under another's search.
    if (m_isNewSearch) {
        m_pane->showLoading(tr("Looking the reader up…"));
    } else {
        m_pane->showReloading(tr("Looking the reader up…"));
    }
    lookUp();
}

void ReaderPage::showEvent(QShowEvent* event) {
    // The window's, so that the keys are answered on every page: in silence the last reader's reply would be pasted.
    if (!m_replyShortcut) {
        m_replyShortcut = new QShortcut(replyKeys, window(), this, &ReaderPage::reply);
        connect(this, &QObject::destroyed, m_replyShortcut, &QObject::deleteLater);
    }
    Page::showEvent(event);
}

void ReaderPage::reply() {
    withdrawReply();
    if (m_replyTopic && isVisible()) {
        (new ReplyDialog(workspace(), this, *m_replyTopic))->open();
    } else {
        workspace().say(tr("There is a reply only once the answer to a search is showing."));
    }
}

void ReaderPage::becameOutOfDate() {
    if (m_view) {
        m_view->startAfresh();
    }
    refresh();
}

void ReaderPage::lookUp() {
    m_job.start(
        workspace().session(),
        [query = m_query](workflows::Context& context) {
            return std::pair(Report(std::make_shared<workflows::ReaderReport>(
                                 workflows::openReader(context, query, workflows::HistoryRead::LaterIfSlow))),
                             soughtIdIn(query));
        },
        [this](const std::pair<Report, QString>& found) {
            makeView();
            const Reader& reader = found.first->facts.stored.reader;
            m_query = queryFor(reader.id, found.first->facts.mentions);
            if (std::exchange(m_isNewSearch, false)) {
                m_view->startAfresh(found.second);
                workspace().rememberReader(reader.email.isEmpty() ? queryFor(reader.id) : reader.email);
            }
            m_check.start(found.first);
            showReport(found.first, true);
        },
        [this](const Failure& failure) { showFailure(failure); });
    // While the database works, and not in the same turn as the view is filled.
    QTimer::singleShot(0, this, &ReaderPage::makeView);
}

void ReaderPage::makeView() {
    if (!m_view) {
        m_view = new ReaderView(workspace());
        m_stack->addWidget(m_view);
        connect(m_view, &ReaderView::refreshWanted, this, &ReaderPage::refresh);
        connect(m_view, &ReaderView::replyWanted, this, &ReaderPage::reply);
    }
}

void ReaderPage::showReport(const Report& report, bool checking) {
    if (!checking) {
        m_replyTopic = {tr("To %1").arg(report->facts.stored.reader.name()),
                        outlineReply(report->verdict, report->facts, workspace().session()->configuration.replies)};
    }
    m_view->setReport(report, checking);
    bringForward(m_view);
    resumePlace();
}

void ReaderPage::showFailure(const Failure& failure) {
    const QJsonArray candidates = failure.details["candidates"].toArray();
    const QJsonArray customers = failure.details["stripe_customers"].toArray();
    if (failure.code == FailureCode::NoSuchReader) {
        m_replyTopic = {failure.message, outlineReply(failure, workspace().session()->configuration.replies)};
    }
    if (failure.details.contains("stripe_customer")) {
        showStranger(failure);
    } else if (!candidates.isEmpty()) {
        showSheet(candidatesSheet(workspace(), failure));
    } else if (!customers.isEmpty()) {
        showSheet(stripeOnlySheet(workspace(), failure));
    } else if (failure.code == FailureCode::NoSuchReader) {
        m_pane->showEmpty(tr("No reader found"), failure.message, tr("Reply…"), Tone::Neutral);
    } else {
        m_pane->showFailure(failure);
    }
}

void ReaderPage::showStranger(const Failure& absence) {
    if (!m_stranger) {
        m_stranger = new StrangerView(workspace());
        m_stack->addWidget(m_stranger);
        connect(m_stranger, &StrangerView::replyWanted, this, &ReaderPage::reply);
    }
    if (std::exchange(m_isNewSearch, false)) {
        const QJsonValue customer = absence.details["stripe_customers"][0];
        workspace().rememberReader(customer["email"].toString(customer["id"].toString()));
    }
    m_stranger->setAbsence(absence);
    bringForward(m_stranger);
    resumePlace();
}

void ReaderPage::showSheet(Sheet* sheet) {
    m_sheets->setSheet(sheet);
    bringForward(m_sheetFrame);
    if (auto* choices = sheet->findChild<QTableView*>(); choices && isVisible()) {
        choices->setFocus();
    }
}

void ReaderPage::bringForward(QWidget* widget) {
    m_stack->setCurrentWidget(widget);
    m_pane->showContent();
}

} // namespace readerdesk::ui
