#include "ui/widgets/selection_keeper.h"

#include "models/core/parallel.h"

namespace readerdesk::ui {

SelectionKeeper::SelectionKeeper(items::TableModel* model, RowSelection* selection)
    : QObject(selection), m_model(model), m_selection(selection) {
    connect(model, &QAbstractItemModel::modelAboutToBeReset, this, &SelectionKeeper::remember);
    connect(model, &QAbstractItemModel::modelReset, this, &SelectionKeeper::restore);
    connect(selection, &RowSelection::rowsChanged, &m_finding, &Job::drop);
}

void SelectionKeeper::identifyByColumns(const QStringList& keys) {
    m_ownIdentity = {};
    m_keys = keys;
}

SelectionKeeper::Identity SelectionKeeper::identityNow() const {
    if (m_ownIdentity) {
        return m_ownIdentity;
    }
    items::Table table = m_model->table();
    table.columns.removeIf([this](const auto& column) { return !m_keys.isEmpty() && !m_keys.contains(column.key); });
    return [table](int row) {
        QString identity;
        for (const auto& column : table.columns) {
            identity += items::cellText(column, table.order.at(row), Zone::Utc) + u'\n';
        }
        return identity;
    };
}

void SelectionKeeper::remember() {
    // A page may empty its table while it reads, or replace its rows twice, and the selection outlasts that.
    if (m_model->rowCount() == 0 || m_finding.isRunning()) {
        m_finding.drop();
        return;
    }
    const Identity identity = identityNow();
    const int current = m_selection->currentIndex().row();
    m_currentBefore = current < 0 ? QString() : identity(current);
    m_countBefore = m_selection->rows().size();
    const auto promise = std::make_shared<std::promise<QSet<QString>>>();
    items::discard(std::exchange(m_before, promise->get_future().share()));
    const auto note = [promise, identity, rows = m_selection->rows()] {
        QSet<QString> identities;
        for (const int row : rows) {
            identities.insert(identity(row));
        }
        promise->set_value(identities);
    };
    isLong(m_countBefore) ? startWork(note) : note();
}

void SelectionKeeper::restore() {
    const int count = m_model->rowCount();
    if (m_countBefore == 0 || count == 0) {
        return;
    }
    // New rows are not sorted yet, so their places are those of the order given.
    const auto find = [before = m_before, identity = identityNow(), count,
                       current = m_currentBefore](const std::stop_token& stop) {
        // Each is taken once, so that rows which look alike never widen the selection.
        QSet<QString> wanted = before.get();
        Found found{QBitArray(count)};
        for (int row = 0; row < count && !wanted.isEmpty() && !stop.stop_requested(); ++row) {
            if (const QString each = identity(row); wanted.remove(each)) {
                found.rows.setBit(row);
                found.current = found.current < 0 || each == current ? row : found.current;
            }
        }
        return found;
    };
    if (isLong(std::max<qsizetype>(count, m_countBefore))) {
        m_finding.startPlain(find, [this](const Found& found) { select(found); }, {});
    } else {
        select(find({}));
    }
}

void SelectionKeeper::select(const Found& found) {
    if (found.current >= 0) {
        m_selection->choose(found.rows);
        const int row = int(m_model->table().order.indexOf(found.current));
        m_selection->setCurrentIndex(m_model->index(row, 0), QItemSelectionModel::NoUpdate);
    }
}

} // namespace readerdesk::ui
