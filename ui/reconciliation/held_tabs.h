#pragma once

#include "models/domain/runs/run_records.h"
#include "ui/reconciliation/reader_list.h"

// What waits for an engineer, and what an engineer has decided.
namespace readerdesk::ui {

class HeldTab : public ReaderList<HeldItem> {
public:
    explicit HeldTab(Workspace& workspace);
    void presentHolds(QList<HeldItem> items);

private:
    void list(QList<HeldItem> items);
    void explainSelected(Zone zone);

    std::shared_ptr<workflows::Session> m_session;
    QLabel* m_details = paragraph();
    Job m_job;
};

class ExemptionsTab : public ReaderList<Exemption> {
public:
    explicit ExemptionsTab(Workspace& workspace);
    void presentExemptions(QList<Exemption> exemptions);
};

/// The guarded dialog that exempts these rows' subscriptions, or that ends their exemptions.
void askToExempt(Workspace& workspace, QWidget* parent, const QMap<QString, Reader>& subscriptions, bool ending);

template <typename T>
QMap<QString, Reader> subscriptionsIn(const QList<T>& rows) {
    QMap<QString, Reader> subscriptions;
    for (const T& row : rows) {
        subscriptions.insert(row.subscriptionId, row.reader);
    }
    return subscriptions;
}

} // namespace readerdesk::ui
