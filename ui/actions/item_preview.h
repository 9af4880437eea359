#pragma once

#include "models/core/text.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>

namespace readerdesk::ui {

/// The things that an action is about. A few are described in full; many are listed, above the current one's details.
template <typename Item>
class ItemPreview : public QWidget {
public:
    using Describe = std::function<void(Sheet&, const Item&)>;

    ItemPreview(Workspace& workspace, const QString& name, const QString& spokenName,
                QList<items::Column<Item>> columns, qsizetype mostInFull, Describe describe)
        : m_model(new items::ListModel<Item>(std::move(columns), this)),
          m_table(new TableView(workspace, m_model, name, spokenName)),
          m_details(named(new SheetView, name + "Details", Tr::tr("Details"))), m_mostInFull(mostInFull),
          m_describe(std::move(describe)) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_table, 1);
        layout->addWidget(m_details, 1);
        connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] { showDetails(); });
    }

    const QList<Item>& items() const { return m_model->rows(); }

    void setItems(QList<Item> list) {
        const int row = std::max(m_table->currentRow(), 0);
        m_model->setRows(std::move(list));
        m_table->setVisible(items().size() > m_mostInFull);
        m_table->selectRow(row);
        showDetails();
    }

private:
    void showDetails() {
        auto* sheet = new Sheet;
        if (items().size() <= m_mostInFull) {
            for (const Item& item : items()) {
                m_describe(*sheet, item);
            }
        } else if (m_table->currentRow() >= 0) {
            m_describe(*sheet, m_model->at(m_table->currentRow()));
        }
        m_details->setSheet(sheet);
    }

    items::ListModel<Item>* m_model;
    TableView* m_table;
    SheetView* m_details;
    qsizetype m_mostInFull;
    Describe m_describe;
};

} // namespace readerdesk::ui
