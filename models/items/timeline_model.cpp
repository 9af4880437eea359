#include "models/items/timeline_model.h"

#include "models/items/roles.h"
#include "models/wording/timeline/entry_text.h"

namespace readerdesk::items {
namespace {

QList<Column<EntryRef>> timelineColumns() {
    return {
        {.key = "at", .title = Tr::tr("When"), .time = [](const EntryRef& entry) { return entry->at; }, .width = 15},
        {.key = "received_at",
         .title = Tr::tr("Arrived"),
         .time = [](const EntryRef& entry) { return entry->webhook ? entry->webhook->receivedAt : MaybeInstant(); },
         .width = 10},
        {.key = "source",
         .title = Tr::tr("Source"),
         .text = [](const EntryRef& entry) { return labelOf(sourceOf(*entry)); },
         .width = 6},
        {.key = "summary",
         .title = Tr::tr("What happened"),
         .width = 40,
         .sentence = [](const EntryRef& entry,
                        Zone zone) { return entrySummary(*entry, entry.timeline->rules, zone); }},
        {.key = "status",
         .title = Tr::tr("Status"),
         .text = [](const EntryRef& entry) { return standingText(*entry); },
         .tone = [](const EntryRef& entry) { return entry->tone; },
         .width = 16}};
}

/// Beside the event's own time, the day is worth saying only when it is another.
QString shortArrivalText(const TimelineEntry& entry, Zone zone) {
    const QDateTime arrival = toDateTime(entry.webhook->receivedAt, zone);
    const bool sameDay = arrival.date() == toDateTime(entry.at, zone).date();
    return QLocale::c().toString(arrival, sameDay ? Tr::tr("HH:mm") : Tr::tr("d MMM HH:mm"));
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

TimelineModel::TimelineModel(QObject* parent) : ListModel(timelineColumns(), parent) {}

void TimelineModel::setTimeline(std::shared_ptr<const Timeline> timeline) {
    discard(std::exchange(m_timeline, std::move(timeline)));
    refill();
}

void TimelineModel::setFilter(const TimelineFilter& filter) {
    m_filter = filter;
    refill();
}

int TimelineModel::rowOf(const QString& key) const {
    for (int row = rowCount() - 1; row >= 0; --row) {
        if (at(row)->key == key) {
            return row;
        }
    }
    return -1;
}

QVariant TimelineModel::data(const QModelIndex& index, int role) const {
    if (index.isValid()) {
        const TimelineEntry& entry = *at(index.row());
        if (role == Qt::DisplayRole && index.column() == Arrived && entry.webhook) {
            return shortArrivalText(entry, zone());
        }
        if (role == Qt::ToolTipRole && index.column() == Standing) {
            return plainToolTip(entryExplanation(entry, m_timeline->rules, zone()));
        }
    }
    return ListModel::data(index, role);
}

void TimelineModel::refill() {
    QList<EntryRef> shown;
    for (const TimelineEntry& entry : m_timeline->entries) {
        if (m_filter.accepts(entry)) {
            shown.append({m_timeline, &entry});
        }
    }
    setRows(std::move(shown));
}

} // namespace readerdesk::items
