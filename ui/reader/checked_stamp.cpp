#include "ui/reader/checked_stamp.h"

#include "models/wording/reader/checked_text.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QToolButton>

namespace readerdesk::ui {

CheckedStamp::CheckedStamp(QWidget* parent)
    : QWidget(parent), m_warning(new ToneMark(Tone::Warning, 1.0)), m_text(muted(plainLabel())) {
    setObjectName("checked");
    auto* again = named(new QToolButton, "checkAgain", tr("Check again"));
    again->setIcon(refreshIcon());
    again->setAutoRaise(true);
    again->setFocusPolicy(Qt::TabFocus);
    setPlainToolTip(again, tr("Check again (%1)").arg(QKeySequence(Qt::Key_F5).toString(QKeySequence::NativeText)));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(m_warning);
    row->addWidget(m_text);
    row->addWidget(again);

    connect(again, &QToolButton::clicked, this, &CheckedStamp::refreshWanted);
    connect(&m_tick, &QTimer::timeout, this, [this] { showAge(age()); });
    m_tick.start(10s);
}

void CheckedStamp::setChecked(MaybeInstant at, bool withStripe, Zone zone) {
    if (std::exchange(m_at, at) != at) {
        m_givenAt = QDateTime::currentDateTimeUtc();
    }
    m_withStripe = withStripe;
    m_zone = zone;
    showAge(age());
}

void CheckedStamp::showAge(Duration age) {
    const bool isOld = m_at && age >= verdictShelfLife;
    m_text->setText(m_at ? checkedText(*m_at, age, m_withStripe, m_zone) : tr("Checking…"));
    m_text->setForegroundRole(isOld ? QPalette::WindowText : QPalette::PlaceholderText);
    m_warning->setVisible(isOld);
    emit agedChanged(isOld);
}

Duration CheckedStamp::age() const {
    return std::chrono::seconds(m_givenAt.secsTo(QDateTime::currentDateTimeUtc()));
}

} // namespace readerdesk::ui
