#include "ui/widgets/table_view.h"

#include "models/items/table_export.h"
#include "ui/widgets/exporting.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/remembered.h"
#include "ui/widgets/selection_keeper.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

namespace readerdesk::ui {

TableView::TableView(Workspace& workspace, items::TableModel* model, const QString& name, const QString& spokenName,
                     QWidget* parent)
    : QTableView(parent), m_workspace(&workspace), m_model(model), m_selection(new RowSelection(model, this)) {
    named(this, name, spokenName);
    model->setZone(workspace.zone());
    setModel(model);
    setSelectionModel(m_selection);
    m_keeper = new SelectionKeeper(model, m_selection);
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

    connect(&workspace, &Workspace::zoneChanged, model, &items::TableModel::setZone);
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& at) { emit rowActivated(at.row()); });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this] { m_selection->setTopRow(rowAt(0)); });
    connect(m_selection, &RowSelection::rowsChanged, this, &TableView::selectedRowsChanged);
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
    return m_selection->rows();
}

void TableView::identifyRows(std::function<QString(int row)> identity) {
    m_keeper->identifyBy(std::move(identity));
}

void TableView::identifyRowsBy(const QStringList& columnKeys) {
    m_keeper->identifyByColumns(columnKeys);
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
    const auto write = [selection, zone = m_model->zone()](const std::stop_token& /*stop*/) {
        return items::toClipboardText(selection, zone);
    };
    const auto put = [this, count = selection.order.size()](const QString& text) {
        QApplication::clipboard()->setText(text);
        m_workspace->say(Tr::tr("Copied %Ln rows", nullptr, count));
    };
    m_copying.drop();
    if (selection.order.size() > mostRowsHandledAtOnce) {
        m_workspace->say(tr("Copying…"));
        m_copying.startPlain(write, put, [this](const Failure& failure) { m_workspace->say(failure.message); });
    } else if (!selection.order.isEmpty()) {
        put(write({}));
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
