#pragma once

#include "models/items/table_model.h"
#include "ui/widgets/workspace.h"

#include <QTableView>

class QPushButton;

namespace readerdesk::items {
class TableExport;
}

namespace readerdesk::ui {

class RowSelection;
class SelectionKeeper;

/// The view of an items::ListModel: sorting, tones, the chosen time zone, copying, export and remembered columns.
/// The selection stays on the same rows when they are read again.
/// For the context menu, addAction() or addRowAction().
class TableView : public QTableView {
    Q_OBJECT

public:
    /// `name` is its object name, the key of its remembered columns, and the name offered for an export.
    TableView(Workspace& workspace, items::TableModel* model, const QString& name, const QString& spokenName,
              QWidget* parent = nullptr);

    /// From top to bottom, as arguments for ListModel::at(). Of a long selection, selectionModel() knows only a part.
    QList<int> selectedRows() const;
    /// -1 if there is none.
    int currentRow() const { return currentIndex().row(); }

    /// What tells one row from another: an id, or the columns of these keys. By default it is all that a row shows.
    void identifyRows(std::function<QString(int row)> identity);
    void identifyRowsBy(const QStringList& columnKeys);

    static constexpr int pageSize = 200;
    /// For a paged list: enough rows to reach the selected ones again.
    int rowsToReadAgain() const { return pageSize + (selectionModel()->hasSelection() ? model()->rowCount() : 0); }

    /// An entry of the context menu that is enabled while rows are selected.
    QAction* addRowAction(const QString& text, const std::function<void()>& run);
    /// A new "Export…" button for this table, for the caller to place.
    QPushButton* makeExportButton();
    /// Writes all rows in the background: JSON if the name ends in .json, and otherwise CSV.
    void exportTo(const QString& path);
    /// For a table that holds only part of a list: writes all of it, on another thread.
    using WholeExport = std::function<void(workflows::Context&, items::TableExport&)>;
    void setWholeExport(WholeExport write) { m_wholeExport = std::move(write); }

signals:
    /// By Enter or a double click.
    void rowActivated(int row);
    /// Also when the rows are replaced.
    void selectedRowsChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void setUpColumns();
    void copyRows();
    void askWhereToExport();

    Workspace* m_workspace;
    items::TableModel* m_model;
    RowSelection* m_selection;
    SelectionKeeper* m_keeper = nullptr;
    Job m_copying;
    WholeExport m_wholeExport;
};

} // namespace readerdesk::ui
