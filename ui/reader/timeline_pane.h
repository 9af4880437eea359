#pragma once

#include "models/items/timeline_model.h"
#include "ui/reader/report.h"
#include "ui/widgets/workspace.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QSplitter;

namespace readerdesk::ui {

class AccessBand;
class EntryDetails;
class StatePane;
class TimelineList;

/// The band, the timeline with its filters, and the selected entry's details.
class TimelinePane : public QWidget {
    Q_OBJECT

public:
    /// It fills `band`, follows it, and marks the selected moment on it.
    TimelinePane(Workspace& workspace, AccessBand* band, QWidget* parent = nullptr);

    /// Selects the entry that someone had picked for this reader, or else the one of `usualKey`, or else the newest.
    /// While the history is read again, the last one stays in view.
    void setReport(Report report, const QString& usualKey);
    /// Clears the filters and what was picked.
    void startAfresh();
    /// Takes away the filters if they hide it.
    void showEntry(const QString& key);
    void focusRows();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* buildList();
    void addRowActions();
    void updateRowActions();
    void setOpen(int row, bool open);
    void applyFilter();
    void clearFilter();
    void showRows(const QString& key);
    void select(int row);
    void showCurrent();
    void showMoment(Instant moment);
    const TimelineEntry* currentEntry() const;
    QString currentKey() const;
    QStringList selectedEvents() const;

    Workspace* m_workspace;
    Report m_report;
    QString m_picked;
    bool m_afresh = true;     ///< What is in view is not this reader's history as it now stands
    bool m_arranging = false; ///< The selection is being moved by us, and not by a person
    items::TimelineModel* m_model = new items::TimelineModel(this);
    AccessBand* m_band;
    QWidget* m_filters = new QWidget;
    QComboBox* m_source;
    QCheckBox* m_problemsOnly;
    QCheckBox* m_utc;
    QLabel* m_count;
    QLabel* m_blindSpot;
    QLabel* m_lastRun;
    TimelineList* m_table;
    StatePane* m_rows;
    EntryDetails* m_details;
    QWidget* m_detailsCard;
    QSplitter* m_splitter;
    QAction* m_resend = nullptr;
    QAction* m_copyId = nullptr;
    QAction* m_openAtStripe = nullptr;
};

} // namespace readerdesk::ui
