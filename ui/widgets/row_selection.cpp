#include "ui/widgets/row_selection.h"

namespace readerdesk::ui {
namespace {

/// More than the tallest screen shows.
constexpr qsizetype mostRowsShownSelected = 200;

} // namespace

RowSelection::RowSelection(items::TableModel* model, QObject* parent)
    : QItemSelectionModel(model, parent), m_model(model) {
    connect(model, &QAbstractItemModel::layoutChanged, this, &RowSelection::placeRows);
}

void RowSelection::choose(const QBitArray& given) {
    m_beforeGesture = given;
    change(given);
}

void RowSelection::setTopRow(int row) {
    m_topRow = row;
    if (m_rows.size() > mostRowsShownSelected) {
        showRows();
    }
}

void RowSelection::select(const QItemSelection& selection, SelectionFlags command) {
    if (command == NoUpdate || !m_model) {
        return;
    }
    const QList<qsizetype>& order = m_model->table().order;
    QBitArray named(order.size());
    for (const QItemSelectionRange& range : selection) {
        for (int row = range.top(), last = range.isValid() ? range.bottom() : row - 1; row <= last; ++row) {
            named.setBit(order.at(row));
        }
    }
    if (command.testFlag(Clear)) {
        m_beforeGesture.clear();
    } else if (!command.testFlag(Current)) {
        m_beforeGesture = m_chosen;
    }
    m_beforeGesture.resize(order.size());
    if (command.testFlag(Toggle)) {
        change(m_beforeGesture ^ named);
    } else if (command.testFlag(Deselect)) {
        change(m_beforeGesture & ~named);
    } else if (command.testFlag(Select)) {
        change(m_beforeGesture | named);
    } else if (command.testFlag(Clear)) {
        change(m_beforeGesture);
    }
}

void RowSelection::reset() {
    m_chosen.clear();
    m_beforeGesture.clear();
    m_rows.clear();
    const QSignalBlocker quiet(this);
    showRows();
    clearCurrentIndex();
}

void RowSelection::change(const QBitArray& chosen) {
    const QList<int> before = m_rows;
    m_chosen = chosen;
    placeRows();
    if (m_rows != before) {
        emit rowsChanged();
    }
}

void RowSelection::placeRows() {
    const QList<qsizetype>& order = m_model->table().order;
    m_chosen.resize(order.size());
    m_rows.clear();
    for (int row = 0, left = int(m_chosen.count(true)); left > 0; ++row) {
        if (m_chosen.testBit(order.at(row))) {
            m_rows.append(row);
            --left;
        }
    }
    showRows();
}

void RowSelection::showRows() {
    if (!m_model) {
        return;
    }
    const qsizetype firstInView = std::lower_bound(m_rows.cbegin(), m_rows.cend(), m_topRow) - m_rows.cbegin();
    const qsizetype first = std::max<qsizetype>(0, std::min(firstInView, m_rows.size() - mostRowsShownSelected));
    QItemSelection shown;
    for (const int row : m_rows.mid(first, mostRowsShownSelected)) {
        const int top = !shown.isEmpty() && shown.last().bottom() == row - 1 ? shown.takeLast().top() : row;
        shown.select(m_model->index(top, 0), m_model->index(row, m_model->columnCount() - 1));
    }
    QItemSelectionModel::select(shown, ClearAndSelect);
}

} // namespace readerdesk::ui
