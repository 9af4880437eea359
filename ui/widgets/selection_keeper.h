#pragma once

#include "ui/widgets/job.h"
#include "ui/widgets/row_selection.h"

#include <QSet>
#include <future>

namespace readerdesk::ui {

/// Past this many, rows are gone through on another thread.
constexpr qsizetype mostRowsHandledAtOnce = 2000;

/// Selects the same rows again when a model's rows are replaced: in a large table, a moment later.
class SelectionKeeper : public QObject {
public:
    using Identity = std::function<QString(int row)>;

    SelectionKeeper(items::TableModel* model, RowSelection* selection);

    /// It is called on the window's thread, so it is for tables of modest size.
    void identifyBy(Identity identity) { m_ownIdentity = std::move(identity); }
    /// With no keys, by all columns.
    void identifyByColumns(const QStringList& keys);

private:
    struct Found {
        QBitArray rows;
        qsizetype current = -1;
    };

    Identity identityNow() const;
    bool isLong(qsizetype rows) const { return !m_ownIdentity && rows > mostRowsHandledAtOnce; }
    void remember();
    void restore();
    void select(const Found& found);

    items::TableModel* m_model;
    RowSelection* m_selection;
    Identity m_ownIdentity;
    QStringList m_keys;
    std::shared_future<QSet<QString>> m_before;
    qsizetype m_countBefore = 0;
    QString m_currentBefore;
    Job m_finding;
};

} // namespace readerdesk::ui
