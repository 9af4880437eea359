#pragma once

#include "models/core/time.h"

#include <QDateTime>
#include <QTimer>
#include <QWidget>

class QLabel;

namespace readerdesk::ui {

class ToneMark;

/// When a verdict was checked, beside the button that checks it again. It says so once that is long ago.
class CheckedStamp : public QWidget {
    Q_OBJECT

public:
    explicit CheckedStamp(QWidget* parent = nullptr);

    /// Nothing while a check is under way. Its age counts from when `at` is first given.
    void setChecked(MaybeInstant at, bool withStripe, Zone zone);
    void showAge(Duration age);

signals:
    void refreshWanted();
    void agedChanged(bool isOld);

private:
    Duration age() const;

    MaybeInstant m_at;
    bool m_withStripe = false;
    Zone m_zone = Zone::Local;
    QDateTime m_givenAt; ///< By the wall clock, which runs on while the machine sleeps
    ToneMark* m_warning;
    QLabel* m_text;
    QTimer m_tick;
};

} // namespace readerdesk::ui
