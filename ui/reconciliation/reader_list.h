#pragma once

#include "models/domain/billing_rows.h"
#include "ui/common/state_pane.h"
#include "ui/common/table_view.h"
#include "ui/common/theme.h"

#include <QAction>
#include <QBoxLayout>

namespace readerdesk::ui {

/// A table of values that each have a `reader`, under a caption and the buttons that act on the selected ones.
template <typename T>
class ReaderList : public StatePane {
public:
    using Rows = QList<T>;

    ReaderList(Desk& desk, const QString& name, const QString& spokenName, const QList<items::Column<T>>& columns)
        : ReaderList(desk, name, spokenName, columns, new QWidget) {}

    /// A button and an entry of the context menu. `whyNot` is asked only when something is selected.
    void addControl(const QString& name, const QString& text, const std::function<QString(const Rows&)>& whyNot,
                    const std::function<void(const Rows&)>& run) {
        QPushButton* made = button(m_table->objectName() + name, text);
        QAction* action = m_table->addAction(text, this, [this, run] { run(selected()); });
        m_header->insertWidget(m_header->count() - 1, made);
        const auto follow = [this, made, action, whyNot] {
            const Rows rows = selected();
            enableUnless(made, rows.isEmpty() ? Tr::tr("Select rows first. Ctrl+A selects them all.") : whyNot(rows));
            action->setEnabled(made->isEnabled());
            action->setToolTip(made->toolTip());
        };
        connect(made, &QPushButton::clicked, action, &QAction::trigger);
        connect(m_table, &TableView::selectedRowsChanged, this, follow);
        connect(m_desk, &Desk::installationChanged, this, follow);
        follow();
    }

    void present(Rows rows, const QString& caption) {
        m_model->setRows(std::move(rows));
        m_caption->setText(caption);
        showContent();
    }

    Rows selected() const { return m_model->at(m_table->selectedRows()); }
    TableView& table() const { return *m_table; }
    void addBelow(QWidget* widget) { m_column->addWidget(widget); }

private:
    ReaderList(Desk& desk, const QString& name, const QString& spokenName, const QList<items::Column<T>>& columns,
               QWidget* content)
        : StatePane(content), m_desk(&desk), m_model(new items::ListModel<T>(columns, this)),
          m_table(new TableView(desk, m_model, name, spokenName)), m_column(new QVBoxLayout(content)) {
        named(this, name + "State", spokenName);
        m_caption->setObjectName(name + "Caption");
        m_header->addWidget(m_caption, 1);
        m_header->addWidget(m_table->makeExportButton());
        m_column->setContentsMargins(0, partSpacing, 0, 0);
        m_column->addLayout(m_header);
        m_column->addWidget(m_table, 1);
        const auto open = [this](const T& row) {
            m_desk->openReader(row.reader.id.isEmpty() ? row.reader.customerId : row.reader.id);
        };
        addControl(
            "Open", Tr::tr("Open reader"),
            [](const Rows& rows) { return rows.size() == 1 ? QString() : Tr::tr("Select just one row."); },
            [open](const Rows& rows) { open(rows.first()); });
        connect(m_table, &TableView::rowActivated, this, [this, open](int row) { open(m_model->at(row)); });
    }

    Desk* m_desk;
    items::ListModel<T>* m_model;
    TableView* m_table;
    QVBoxLayout* m_column;
    QHBoxLayout* m_header = new QHBoxLayout;
    QLabel* m_caption = paragraph();
};

template <typename T>
QStringList readerIdsIn(const QList<T>& rows) {
    QStringList ids;
    for (const T& row : rows) {
        if (!row.reader.id.isEmpty()) {
            ids.append(row.reader.id);
        }
    }
    return ids;
}

} // namespace readerdesk::ui
