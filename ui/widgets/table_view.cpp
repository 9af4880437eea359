#include "ui/widgets/table_view.h"

#include "models/items/table_export.h"
#include "ui/widgets/exporting.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/remembered.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>

namespace readerdesk::ui {

TableView::TableView(Workspace& workspace, items::TableModel* model, const QString& name, const QString& spokenName,
                     QWidget* parent)
    : QTableView(parent), m_workspace(&workspace), m_model(model) {
    named(this, name, spokenName);
    model->setZone(workspace.zone());
    setModel(model);
    setItemDelegate(new ToneDelegate(this));
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(ui::rowHeight(fontMetrics()));
    setUpColumns();
    identifyRowsBy({});

    connect(&workspace, &Workspace::zoneChanged, model, &items::TableModel::setZone);
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& at) { emit rowActivated(at.row()); });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &TableView::selectedRowsChanged);
    connect(model, &QAbstractItemModel::modelAboutToBeReset, this, &TableView::rememberSelection);
    connect(model, &QAbstractItemModel::modelReset, this, &TableView::restoreSelection);
    connect(model, &QAbstractItemModel::modelReset, this, &TableView::selectedRowsChanged);
}

void TableView::setUpColumns() {
    QHeaderView* header = horizontalHeader();
    header->setHighlightSections(false);
    header->setSectionsMovable(true);
    header->setStretchLastSection(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    for (int section = 0; section < header->count(); ++section) {
        const auto& column = m_model->table().columns.at(section);
        const int usual = column.text ? 22 : column.time ? 17 : 6;
        const int wanted = fontMetrics().horizontalAdvance('0') * (column.width > 0 ? column.width : usual) + 12;
        header->resizeSection(section, std::max(wanted, header->sectionSizeHint(section) + 16));
    }
    rememberColumns(header, objectName());
    setSortingEnabled(true);
}

QList<int> TableView::selectedRows() const {
    // QItemSelectionModel::selectedRows() takes seconds over 100,000 rows.
    QList<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(), last = range.bottom(); row <= last; ++row) {
            rows.append(row);
        }
    }
    if (!std::is_sorted(rows.cbegin(), rows.cend())) {
        std::sort(rows.begin(), rows.end());
    }
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

void TableView::identifyRowsBy(const QStringList& columnKeys) {
    identifyRows([this, columnKeys](int row) {
        const items::Table& table = m_model->table();
        QString identity;
        for (const auto& column : table.columns) {
            if (columnKeys.isEmpty() || columnKeys.contains(column.key)) {
                identity += items::cellText(column, table.order.at(row), Zone::Utc) + u'\n';
            }
        }
        return identity;
    });
}

void TableView::rememberSelection() {
    // A page may empty its table while it reads, and the selection outlasts that.
    if (m_model->rowCount() == 0) {
        return;
    }
    m_selectedBefore.clear();
    for (const int row : selectedRows()) {
        m_selectedBefore.insert(m_identity(row));
    }
    m_currentBefore = currentRow() < 0 ? QString() : m_identity(currentRow());
}

void TableView::restoreSelection() {
    // Each is taken once, so that rows which look alike never widen the selection.
    QSet<QString> wanted = m_selectedBefore;
    QItemSelection selection;
    int current = -1;
    for (int row = 0; row < m_model->rowCount() && !wanted.isEmpty(); ++row) {
        const QString identity = m_identity(row);
        if (!wanted.remove(identity)) {
            continue;
        }
        const int top = !selection.isEmpty() && selection.last().bottom() == row - 1 ? selection.takeLast().top() : row;
        selection.select(m_model->index(top, 0), m_model->index(row, m_model->columnCount() - 1));
        current = current < 0 || identity == m_currentBefore ? row : current;
    }
    if (current >= 0) {
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
        selectionModel()->setCurrentIndex(m_model->index(current, 0), QItemSelectionModel::NoUpdate);
    }
}

QAction* TableView::addRowAction(const QString& text, const std::function<void()>& run) {
    QAction* action = addAction(text, this, run);
    const auto follow = [this, action] { action->setEnabled(selectionModel()->hasSelection()); };
    connect(this, &TableView::selectedRowsChanged, action, follow);
    follow();
    return action;
}

QPushButton* TableView::makeExportButton() {
    QPushButton* made = button(objectName() + "Export", tr("Export…"));
    const auto follow = [this, made] { made->setEnabled(m_model->rowCount() > 0); };
    connect(m_model, &QAbstractItemModel::modelReset, made, follow);
    connect(m_model, &QAbstractItemModel::rowsInserted, made, follow);
    connect(made, &QPushButton::clicked, this, &TableView::askWhereToExport);
    follow();
    return made;
}

void TableView::exportTo(const QString& path) {
    if (m_wholeExport) {
        const auto write = [session = m_workspace->session(), whole = m_wholeExport, path] {
            workflows::Context context(*session);
            items::TableExport file(path);
            whole(context, file);
            file.commit();
        };
        exportInBackground(*m_workspace, path, write,
                           tr("Exported every row to %1").arg(QDir::toNativeSeparators(path)));
        return;
    }
    const QString done = m_model->canFetchMore({}) ? tr("Exported the %1 read so far to %2. Scroll down to read more.")
                                                   : tr("Exported %1 to %2");
    exportInBackground(
        *m_workspace, path, [table = m_model->table(), path] { items::exportTable(table, path); },
        done.arg(Tr::tr("%Ln rows", nullptr, m_model->table().order.size()), QDir::toNativeSeparators(path)));
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copyRows();
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentRow() >= 0) {
        emit rowActivated(currentRow());
    } else {
        QTableView::keyPressEvent(event);
    }
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    menu->addActions(actions());
    menu->addSeparator();
    if (const QModelIndex at = currentIndex(); at.isValid()) {
        const items::Table& table = m_model->table();
        const QString text = items::cellText(table.columns.at(at.column()), table.order.at(at.row()), m_model->zone());
        menu->addAction(tr("Copy cell"), [text] { QApplication::clipboard()->setText(text); });
        menu->addAction(tr("Copy rows"), QKeySequence::Copy, this, &TableView::copyRows);
    }
    menu->addAction(tr("Export…"), this, &TableView::askWhereToExport)->setEnabled(m_model->rowCount() > 0);
    menu->popup(event->globalPos());
}

void TableView::copyRows() {
    items::Table selection{.columns = m_model->table().columns};
    for (const int row : selectedRows()) {
        selection.order.append(m_model->table().order.at(row));
    }
    if (!selection.order.isEmpty()) {
        QApplication::clipboard()->setText(items::toClipboardText(selection, m_model->zone()));
        m_workspace->say(Tr::tr("Copied %Ln rows", nullptr, selection.order.size()));
    }
}

void TableView::askWhereToExport() {
    auto* dialog = new QFileDialog(this, tr("Export"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters({tr("CSV, for a spreadsheet (*.csv)"), tr("JSON (*.json)")});
    dialog->setDefaultSuffix("csv");
    dialog->selectFile(objectName() + ".csv");
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(filter.contains(".json") ? "json" : "csv"); });
    connect(dialog, &QFileDialog::fileSelected, this, &TableView::exportTo);
    dialog->open();
}

} // namespace readerdesk::ui
