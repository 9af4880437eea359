#pragma once

#include "models/workflows/session/activity.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLineEdit;

namespace readerdesk::ui {

/// The row of filters above the Activity table.
class ActivityFilters : public QWidget {
    Q_OBJECT

public:
    explicit ActivityFilters(QWidget* parent = nullptr);

    workflows::ActivityFilter filter() const;
    /// Clears all but the text. It does not emit changed().
    void reset(const QString& text = {});
    void offer(const QStringList& actors, const QStringList& results);

signals:
    void changed();

private:
    QComboBox* addChoice(const QString& name, const QString& spoken, const QString& any);

    QLineEdit* m_text;
    QComboBox* m_actor;
    QComboBox* m_kind;
    QComboBox* m_result;
    QComboBox* m_period;
    QTimer m_pause;
};

} // namespace readerdesk::ui
