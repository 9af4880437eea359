#include "ui/parked/row_detail_pane.h"

#include "models/wording/source/fields.h"
#include "models/wording/times.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace readerdesk::ui {

RowDetailPane::RowDetailPane(Workspace& workspace, const QString& name, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace),
      m_text(named(new QPlainTextEdit, name + "Text", tr("What happened to the row"))) {
    setObjectName(name);
    m_text->setReadOnly(true);
    m_text->setTabChangesFocus(true);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    auto* tabs = named(new QTabWidget, name + "Tabs", tr("The row in full"));
    tabs->addTab(m_text, tr("What happened"));
    tabs->addTab(m_payload, tr("Payload"));
    m_pane = new StatePane(tabs);
    m_pane->follow(m_job);
    connect(m_pane, &StatePane::retryRequested, this, &RowDetailPane::read);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_pane);
    showNothing({});
}

void RowDetailPane::showRow(const TracedEvent& row) {
    m_row = row;
    read();
}

void RowDetailPane::showNothing(const QString& why) {
    m_job.drop();
    m_pane->showEmpty({}, why);
}

void RowDetailPane::read() {
    m_pane->showReloading({});
    m_job.start(
        m_workspace->session(),
        [row = m_row, zone = m_workspace->zone()](workflows::Context& context) {
            return workflows::readRowDetail(context, row, zone);
        },
        [this](const workflows::RowDetail& detail) { present(detail); },
        [this](const Failure& failure) { m_pane->showFailure(failure); });
}

void RowDetailPane::present(const workflows::RowDetail& detail) {
    const WebhookRow& row = detail.row;
    const Zone zone = m_workspace->zone();
    QStringList paragraphs = {detail.summary, detail.outcome, detail.emission, payloadProblemText(row.payloadProblem)};
    if (const std::optional<Resolution>& resolution = m_row.resolution) {
        paragraphs.append(
            tr("Resolved by %1 on %2: %3").arg(resolution->actor, momentText(resolution->at, zone), resolution->note));
    }
    if (m_row.parkedAgain) {
        paragraphs.append(tr("It was resolved once, and has since arrived or been tried again."));
    }
    if (m_row.mend != Mend::None && !m_row.isLockedOut() && !m_row.receipt->hadEffect) {
        paragraphs.append(m_row.mend == Mend::Repair
                              ? tr("It no longer costs access: the subscription has since been reconciled.")
                              : tr("It no longer costs access: the site has since applied a later event."));
    }
    QStringList facts = {row.event.id, row.event.type, tr("Arrived %1").arg(momentText(row.receivedAt, zone))};
    if (row.event.created) {
        facts.insert(2, tr("Made %1").arg(momentText(*row.event.created, zone)));
    }
    if (!row.event.apiVersion.isEmpty()) {
        facts.append(tr("API version %1").arg(row.event.apiVersion));
    }
    paragraphs.append(facts.join('\n'));
    paragraphs.removeAll(QString());
    m_text->setPlainText(paragraphs.join("\n\n"));
    m_payload->setPayload(row.event.payload);
    m_pane->showContent();
}

} // namespace readerdesk::ui
