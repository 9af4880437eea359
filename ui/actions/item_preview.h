#pragma once

#include "models/core/text.h"
#include "ui/actions/leave_out_bar.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>

namespace readerdesk::ui {

/// The things that an action is about. A few are described in full; many are listed, above the current one's details.
/// Of several, some can be left out.
template <typename Item>
class ItemPreview : public QWidget {
public:
    struct Traits {
        QList<items::Column<Item>> columns;
        qsizetype mostInFull = 1;
        std::function<void(Sheet&, const Item&)> describe;
        std::function<QString(const Item&)> key;
        std::function<bool(const Item&)> restores;
    };

    ItemPreview(Workspace& workspace, const QString& name, const QString& spokenName, Traits traits)
        : m_traits(std::move(traits)), m_model(new items::ListModel<Item>(m_traits.columns, this)),
          m_table(new TableView(workspace, m_model, name, spokenName)),
          m_bar(new LeaveOutBar([this] { return selectedKeys(); })),
          m_details(named(new SheetView, name + "Details", Tr::tr("Details"))) {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_table, 1);
        layout->addWidget(m_bar);
        layout->addWidget(m_details, 1);
        connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] { showDetails(); });
        connect(m_bar, &LeaveOutBar::choiceChanged, this, [this] { showChosen(); });
    }

    const LeaveOutBar* bar() const { return m_bar; }
    /// Less those that are left out.
    const QList<Item>& items() const { return m_chosen; }

    void propose(QList<Item> list) {
        m_proposed = std::move(list);
        m_table->setVisible(m_proposed.size() > m_traits.mostInFull);
        m_bar->setVisible(m_proposed.size() > m_traits.mostInFull);
        showChosen();
    }

    /// What came of them, or of those that are being acted on. Nothing can be left out any more.
    void settle(QList<Item> list) {
        m_bar->hide();
        showRows(std::move(list));
    }

private:
    QStringList selectedKeys() const {
        QStringList keys;
        for (const int row : m_table->selectedRows()) {
            keys.append(m_traits.key(m_model->at(row)));
        }
        return keys;
    }

    void showChosen() {
        QList<Item> chosen = m_proposed;
        chosen.removeIf([this](const Item& item) {
            return m_bar->leavesOut(m_traits.key(item)) || (m_bar->restorationsOnly() && !m_traits.restores(item));
        });
        m_bar->showCount(m_proposed.size() - chosen.size());
        showRows(std::move(chosen));
    }

    void showRows(QList<Item> list) {
        const int row = std::max(m_table->currentRow(), 0);
        m_chosen = std::move(list);
        m_model->setRows(m_chosen);
        m_table->selectRow(std::min(row, m_model->rowCount() - 1));
        showDetails();
    }

    void showDetails() {
        auto* sheet = new Sheet;
        if (m_proposed.size() <= m_traits.mostInFull) {
            for (const Item& item : items()) {
                m_traits.describe(*sheet, item);
            }
        } else if (m_table->currentRow() >= 0) {
            m_traits.describe(*sheet, m_model->at(m_table->currentRow()));
        }
        m_details->setSheet(sheet);
    }

    Traits m_traits;
    QList<Item> m_proposed;
    QList<Item> m_chosen;
    items::ListModel<Item>* m_model;
    TableView* m_table;
    LeaveOutBar* m_bar;
    SheetView* m_details;
};

} // namespace readerdesk::ui
