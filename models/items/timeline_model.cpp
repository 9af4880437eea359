#include "models/items/timeline_model.h"

#include "models/items/roles.h"
#include "models/wording/timeline/entry_text.h"
#include "models/wording/times.h"

namespace readerdesk::items {
namespace {

QList<Column<TimelineLine>> timelineColumns() {
    return {{.key = "at",
             .title = Tr::tr("When"),
             .time = [](const TimelineLine& line) { return line.opens() ? line.head().at : line->at; }},
            {.key = "summary",
             .title = Tr::tr("What happened"),
             .sentence =
                 [](const TimelineLine& line, Zone zone) {
                     return line.opens() ? episodeSummary(line.episode, *line.timeline, zone)
                                         : entrySummary(*line, line.timeline->rules, zone);
                 }},
            {.key = "status",
             .title = Tr::tr("Status"),
             .text = [](const TimelineLine& line) { return standingText(*line); },
             .tone = [](const TimelineLine& line) { return line->tone; }}};
}

/// As much as tells it from the lines around it.
QString shortWhenText(const TimelineLine& line, Zone zone) {
    const Instant at = line.opens() ? line.head().at : line->at;
    const QDateTime when = toDateTime(at, zone);
    if (line.form == TimelineLine::Form::Member && when.date() == toDateTime(line.head().at, zone).date()) {
        return when.toString("HH:mm");
    }
    return line.timeline->rules.now - at < std::chrono::days(300) ? QLocale::c().toString(when, Tr::tr("d MMM HH:mm"))
                                                                  : dayText(at, zone);
}

QList<TimelineLine> acceptedLines(const std::shared_ptr<const Timeline>& timeline, const TimelineFilter& filter) {
    QList<TimelineLine> lines;
    for (const TimelineEntry& entry : timeline->entries) {
        if (filter.accepts(entry)) {
            lines.append({timeline, &entry});
        }
    }
    return lines;
}

} // namespace

EntrySource sourceOf(const TimelineEntry& entry) {
    if (entry.event) {
        return EntrySource::Stripe;
    }
    return entry.touch || entry.action ? EntrySource::Repair : EntrySource::Access;
}

bool TimelineFilter::accepts(const TimelineEntry& entry) const {
    return (!source || sourceOf(entry) == *source) && (!problemsOnly || entry.isProblem());
}

Table timelineTable(const std::shared_ptr<const Timeline>& timeline, const TimelineFilter& filter) {
    QList<Column<TimelineLine>> columns = timelineColumns();
    columns.insert(1, {.key = "received_at", .time = [](const TimelineLine& line) {
                           return line->webhook ? line->webhook->receivedAt : MaybeInstant();
                       }});
    columns.insert(2, {.key = "source", .text = [](const TimelineLine& line) { return labelOf(sourceOf(*line)); }});
    return tableOf(columns, acceptedLines(timeline, filter));
}

TimelineModel::TimelineModel(QObject* parent) : ListModel(timelineColumns(), parent) {}

void TimelineModel::setTimeline(std::shared_ptr<const Timeline> timeline, const QList<Episode>& episodes) {
    discard(std::exchange(m_timeline, std::move(timeline)));
    m_episodes = episodes;
    refill();
}

void TimelineModel::setFilter(const TimelineFilter& filter) {
    m_filter = filter;
    refill();
}

void TimelineModel::setOpen(int row, bool open) {
    m_opened.insert(at(row).head().key, open);
    refill();
}

void TimelineModel::setOpened(const QVariantHash& opened) {
    if (std::exchange(m_opened, opened) != opened) {
        refill();
    }
}

int TimelineModel::reveal(const QString& key) {
    const auto isSought = [&](qsizetype index) { return m_timeline->entries.at(index).key == key; };
    for (int row = 0; row < rowCount() && !key.isEmpty(); ++row) {
        if (at(row).form == TimelineLine::Form::Closed && std::ranges::any_of(at(row).episode.entries, isSought)) {
            setOpen(row, true);
            break;
        }
    }
    return rowOf(key);
}

int TimelineModel::rowOf(const QString& key) const {
    for (int row = 0; row < rowCount() && !key.isEmpty(); ++row) {
        if (at(row).key() == key) {
            return row;
        }
    }
    return -1;
}

QVariant TimelineModel::data(const QModelIndex& index, int role) const {
    if (index.isValid()) {
        const TimelineLine& line = at(index.row());
        if (role == Qt::DisplayRole && index.column() == When) {
            return shortWhenText(line, zone());
        }
        if (role == Qt::ToolTipRole && index.column() == Standing) {
            return plainToolTip(entryExplanation(*line, line.timeline->rules, zone()));
        }
        if (role == Qt::AccessibleTextRole && index.column() == What) {
            const QString state = !line.opens()                           ? labelOf(sourceOf(*line))
                                  : line.form == TimelineLine::Form::Open ? Tr::tr("group, open")
                                                                          : Tr::tr("group, closed");
            return QStringList{data(index).toString(), standingText(*line), shortWhenText(line, zone()), state}.join(
                "; ");
        }
    }
    return ListModel::data(index, role);
}

void TimelineModel::refill() {
    using Form = TimelineLine::Form;
    QList<TimelineLine> lines;
    if (!m_filter.acceptsAll()) {
        lines = acceptedLines(m_timeline, m_filter);
        std::ranges::reverse(lines);
        setRows(std::move(lines));
        return;
    }
    const QList<TimelineEntry>& entries = m_timeline->entries;
    lines.reserve(m_episodes.size());
    for (const Episode& episode : std::as_const(m_episodes)) {
        const TimelineEntry* telling = &entries.at(episode.telling);
        if (episode.entries.size() == 1) {
            lines.append({m_timeline, telling});
            continue;
        }
        const bool open = m_opened.value(entries.at(episode.head).key, telling->isProblem()).toBool();
        lines.append({m_timeline, telling, open ? Form::Open : Form::Closed, episode});
        for (const qsizetype index : open ? episode.entries : QList<qsizetype>()) {
            lines.append({m_timeline, &entries.at(index), Form::Member, episode});
        }
    }
    setRows(std::move(lines));
}

} // namespace readerdesk::items
