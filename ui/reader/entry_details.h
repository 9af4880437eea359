#pragma once

#include "ui/reader/report.h"
#include "ui/widgets/workspace.h"

#include <QTabWidget>

namespace readerdesk::ui {

class PayloadView;
class Sheet;
class SheetView;

/// One entry of the timeline: what it means, and a tab deeper its raw payload and outbox row.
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
    void addWays(Sheet& sheet, const TimelineEntry* counterpart);
    void addChange(Sheet& sheet, const EntitlementChange& change) const;
    QList<std::pair<QString, QString>> facts() const;

    Workspace* m_workspace;
    Report m_report;
    const TimelineEntry* m_entry = nullptr;
    SheetView* m_meaning;
    PayloadView* m_payload;
    PayloadView* m_outbox;
};

} // namespace readerdesk::ui
