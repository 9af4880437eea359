#include "ui/widgets/range_picker.h"

#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDateTimeEdit>
#include <QTimeZone>

namespace readerdesk::ui {

RangePicker::RangePicker(Workspace& workspace, const QString& name, const QList<Preset>& presets, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_choice(named(new QComboBox, name, tr("Time range"))),
      m_from(named(new QDateTimeEdit, name + "From", tr("From"))),
      m_until(named(new QDateTimeEdit, name + "Until", tr("Until"))) {
    for (const auto& [title, length] : presets) {
        m_choice->addItem(title, static_cast<qint64>(length.count()));
    }
    m_choice->addItem(tr("Another range"));
    auto* ends = new QHBoxLayout(m_ends);
    ends->setContentsMargins({});
    ends->addWidget(m_from);
    ends->addWidget(plainLabel(tr("to")));
    ends->addWidget(m_until);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_choice);
    layout->addWidget(m_ends);
    m_ends->hide();

    for (QDateTimeEdit* end : {m_from, m_until}) {
        end->setCalendarPopup(true);
        end->setDisplayFormat("yyyy-MM-dd HH:mm");
        connect(end, &QDateTimeEdit::dateTimeChanged, this, &RangePicker::edited);
    }
    const Instant now = std::chrono::ceil<std::chrono::hours>(fromDateTime(QDateTime::currentDateTimeUtc()));
    showRange({now - 48h, now});
    connect(m_choice, &QComboBox::currentIndexChanged, this, &RangePicker::followChoice);
    connect(&workspace, &Workspace::zoneChanged, this,
            [this] { showRange({fromDateTime(m_from->dateTime()), fromDateTime(m_until->dateTime())}); });
}

std::optional<TimeRange> RangePicker::customRange() const {
    if (m_choice->currentData().isValid()) {
        return std::nullopt;
    }
    return TimeRange{fromDateTime(m_from->dateTime()), fromDateTime(m_until->dateTime())};
}

Duration RangePicker::length() const {
    return Duration(m_choice->currentData().toLongLong());
}

void RangePicker::setLength(Duration length) {
    if (const int position = m_choice->findData(static_cast<qint64>(length.count())); position >= 0) {
        const QSignalBlocker quiet(this);
        m_choice->setCurrentIndex(position);
    }
}

void RangePicker::setCustomRange(const TimeRange& range) {
    const QSignalBlocker quiet(this);
    m_choice->setCurrentIndex(m_choice->count() - 1);
    showRange(range);
}

void RangePicker::showRange(const TimeRange& range) {
    const QSignalBlocker quiet(this);
    for (const auto& [end, instant] : {std::pair{m_from, range.from}, {m_until, range.until}}) {
        const QDateTime moment = toDateTime(instant, m_workspace->zone());
#if QT_VERSION >= QT_VERSION_CHECK(6, 7, 0)
        end->setTimeZone(moment.timeRepresentation());
#else
        end->setTimeSpec(moment.timeSpec());
#endif
        end->setDateTime(moment);
    }
}

void RangePicker::followChoice() {
    const bool custom = customRange().has_value();
    m_ends->setVisible(custom);
    emit custom ? edited() : presetChosen();
}

} // namespace readerdesk::ui
