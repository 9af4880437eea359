#include "ui/audit/findings_pane.h"

#include "models/wording/phrases.h"
#include "models/wording/pipeline/audit_text.h"
#include "models/wording/times.h"
#include "ui/parked/event_actions.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace readerdesk::ui {

FindingsPane::FindingsPane(Workspace& workspace, const QString& name, const QString& spokenName, Tone tone,
                           const QList<items::Column<items::AuditFinding>>& columns, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace),
      m_map(named(new HeatMap(tone), name + "Map", tr("%1, by type and hour").arg(spokenName))),
      m_showAll(button(name + "ShowAll", tr("Show all"))),
      m_model(new items::ListModel<items::AuditFinding>(columns, this)) {
    auto* table = new TableView(workspace, m_model, name, spokenName);
    m_map->setZone(workspace.zone());
    m_caption->setObjectName(name + "Caption");
    QSizePolicy keepsItsPlace = m_showAll->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    m_showAll->setSizePolicy(keepsItsPlace);

    auto* caption = new QHBoxLayout;
    caption->addWidget(m_caption, 1);
    caption->addWidget(m_showAll);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(m_map);
    column->addLayout(caption);
    column->addWidget(
        new EventActions(workspace, table, [this](int row) -> const TracedEvent& { return m_model->at(row).traced; }));
    column->addWidget(table, 1);
    m_pane = named(new StatePane(content), name + "State", spokenName);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, partSpacing, 0, 0);
    layout->addWidget(m_pane);

    connect(m_map, &HeatMap::sliceChanged, this, [this] {
        // Emptied at once, so that no button acts on the slice before.
        m_model->setRows({});
        listSlice();
    });
    connect(m_showAll, &QPushButton::clicked, this, &FindingsPane::showAll);
    connect(&workspace, &Workspace::zoneChanged, this, [this](Zone zone) {
        m_map->setZone(zone);
        describeSlice();
    });
}

void FindingsPane::present(FindingsView view, const QString& whenEmpty, const QString& whyUnseen) {
    std::swap(m_view, view);
    items::discard(std::move(view));
    m_map->setGrid(m_view.grid, m_view.clusters, m_view.audit->unread);
    m_map->setVisible(m_view.grid.columns > 0);
    if (std::ranges::none_of(m_view.events,
                             [&](const TracedEvent& traced) { return m_map->slice().holds(traced.event); })) {
        showAll();
    }
    listSlice();
    if (!whyUnseen.isEmpty()) {
        m_pane->showEmpty(tr("This cannot be seen here"), whyUnseen, {}, Tone::Neutral);
    } else if (m_view.events.isEmpty()) {
        const bool whole = !m_explanation.isEmpty() || m_view.audit->unread.isEmpty();
        m_pane->showEmpty(whenEmpty, m_explanation.isEmpty() ? auditCaveatText() : QString(), {},
                          whole ? Tone::Good : Tone::Neutral);
    } else {
        m_pane->showContent();
    }
}

void FindingsPane::showAll() {
    if (m_map->slice() != EventSlice()) {
        m_map->choose({});
    }
}

void FindingsPane::listSlice() {
    m_showAll->setHidden(m_map->slice() == EventSlice());
    m_job.startPlain(
        [audit = m_view.audit, events = m_view.events, slice = m_map->slice()](const std::stop_token&) {
            const QList<TracedEvent> chosen = eventsIn(events, slice);
            ReaderCounts readers = countReaders(chosen);
            readers.atLeast = !audit->unread.isEmpty();
            return std::pair(items::findingsOf(chosen, *audit), readers);
        },
        [this](std::pair<QList<items::AuditFinding>, ReaderCounts> listed) {
            m_model->setRows(std::move(listed.first));
            m_readers = listed.second;
            describeSlice();
        },
        [this](const Failure& failure) { m_pane->showFailure(failure); });
}

void FindingsPane::describeSlice() {
    if (!m_explanation.isEmpty()) {
        m_caption->setText(m_explanation);
        return;
    }
    const EventSlice& slice = m_map->slice();
    QStringList parts = slice.types.mid(0, 3);
    if (slice.range) {
        parts.append(rangeText(*slice.range, m_workspace->zone()));
    }
    const QString readers =
        tr("%1, %2 locked out now.")
            .arg(Tr::tr("%Ln readers", nullptr, m_readers.readers), numberText(m_readers.lockedOut));
    m_caption->setText(parts.isEmpty() ? tr("%1 Click or drag in the map to narrow the list.").arg(readers)
                                       : tr("%1: %2").arg(parts.join(", "), readers));
}

} // namespace readerdesk::ui
