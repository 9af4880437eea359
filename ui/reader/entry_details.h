#pragma once

#include "ui/reader/report.h"
#include "ui/widgets/workspace.h"

#include <QTabWidget>

namespace readerdesk::ui {

class PayloadView;
class Sheet;
class SheetView;
class StatePane;

/// One entry of the timeline: what it means, and a tab deeper its outbox row and its payload, which is read when
/// it is looked at.
class EntryDetails : public QTabWidget {
    Q_OBJECT

public:
    explicit EntryDetails(Workspace& workspace, QWidget* parent = nullptr);

    /// `entry` is one of the report's, or null for none.
    void setEntry(Report report, const TimelineEntry* entry);

signals:
    void entryChosen(const QString& key);
    void resendChosen(const QString& eventId);

private:
    void rebuild();
    void showPayload();
    void addWays(Sheet& sheet, const TimelineEntry* counterpart);
    void addChange(Sheet& sheet, const EntitlementChange& change) const;
    QList<std::pair<QString, QString>> facts() const;

    Workspace* m_workspace;
    Report m_report;
    const TimelineEntry* m_entry = nullptr;
    const TimelineEntry* m_withEvent = nullptr; ///< The entry, or the one that caused it
    SheetView* m_meaning;
    PayloadView* m_payload;
    StatePane* m_payloadPane;
    PayloadView* m_outbox;
    Job m_job;
};

} // namespace readerdesk::ui
