#pragma once

#include "models/core/time_range.h"
#include "ui/widgets/workspace.h"

#include <QWidget>

class QComboBox;
class QDateTimeEdit;

namespace readerdesk::ui {

/// A choice of recent lengths of time, or any range in the workspace's time zone.
class RangePicker : public QWidget {
    Q_OBJECT

public:
    using Preset = std::pair<QString, Duration>;

    /// `name` is the choice's object name. The two ends add From and Until to it.
    RangePicker(Workspace& workspace, const QString& name, const QList<Preset>& presets, QWidget* parent = nullptr);

    /// Nothing while a preset is chosen.
    std::optional<TimeRange> customRange() const;
    Duration length() const;
    /// Chooses the preset of this length, if there is one, without a signal.
    void setLength(Duration length);
    /// Chooses any range, without a signal.
    void setCustomRange(const TimeRange& range);

signals:
    void presetChosen();
    void edited();

private:
    void showRange(const TimeRange& range);
    void followChoice();

    Workspace* m_workspace;
    QComboBox* m_choice;
    QWidget* m_ends = new QWidget;
    QDateTimeEdit* m_from;
    QDateTimeEdit* m_until;
};

} // namespace readerdesk::ui
