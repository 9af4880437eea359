#pragma once

#include "ui/widgets/labels.h"

#include <QSet>

class QCheckBox;

namespace readerdesk::ui {

/// Under a bulk preview: it remembers which rows the engineer has taken off it.
class LeaveOutBar : public QWidget {
    Q_OBJECT

public:
    /// `selectedKeys` gives the keys of the rows that are selected now.
    explicit LeaveOutBar(std::function<QStringList()> selectedKeys, QWidget* parent = nullptr);

    bool restorationsOnly() const;
    bool leavesOut(const QString& key) const { return m_keys.contains(key); }
    void showCount(qsizetype leftOut);

signals:
    void choiceChanged();

private:
    QSet<QString> m_keys;
    QCheckBox* m_restorationsOnly;
    QLabel* m_count = muted(plainLabel());
    QPushButton* m_putBack = button("putBack", tr("Put all back"));
};

} // namespace readerdesk::ui
