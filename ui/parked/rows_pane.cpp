#include "ui/parked/rows_pane.h"

#include "models/items/pipeline_tables.h"
#include "ui/widgets/remembered.h"
#include "ui/widgets/wrapping.h"

#include <QBoxLayout>

namespace readerdesk::ui {

RowsPane::RowsPane(Workspace& workspace, const QString& name, const QString& spokenName, QWidget* parent)
    : QWidget(parent), m_model(new items::ListModel<TracedEvent>(items::webhookRowColumns(), this)),
      m_table(new TableView(workspace, m_model, name, spokenName)),
      m_actions(
          new EventActions(workspace, m_table, [this](int row) -> const TracedEvent& { return m_model->at(row); })),
      m_detail(new RowDetailPane(workspace, name + "Detail")) {
    auto* splitter = new TurningSplitter;
    splitter->addWidget(m_table);
    splitter->addWidget(m_detail);
    splitter->setSizes({6600, 3400});
    rememberSplitter(splitter, name);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_actions);
    layout->addWidget(splitter, 1);

    connect(m_model, &QAbstractItemModel::modelReset, this, &RowsPane::showCurrentRow);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &RowsPane::showCurrentRow);
    connect(&workspace, &Workspace::zoneChanged, this, &RowsPane::showCurrentRow);
}

void RowsPane::showCurrentRow() {
    if (const int row = m_table->currentRow(); row >= 0) {
        m_detail->showRow(m_model->at(row));
    } else {
        m_detail->showNothing(tr("Select a row to see its error and its payload."));
    }
}

} // namespace readerdesk::ui
