#pragma once

#include "models/domain/timeline/timeline.h"
#include "models/items/table_model.h"

namespace readerdesk::items {

/// An entry that keeps its timeline alive, so that no row is ever copied.
struct EntryRef {
    std::shared_ptr<const Timeline> timeline;
    const TimelineEntry* entry = nullptr;

    const TimelineEntry* operator->() const { return entry; }
    const TimelineEntry& operator*() const { return *entry; }
};

enum class EntrySource { Stripe, Access, Repair };

struct EntrySourceName {
    const char* code = nullptr;
    const char* label = nullptr;  ///< In a row
    const char* filter = nullptr; ///< As a choice of what to show
};

constexpr EntrySourceName nameOf(EntrySource value) {
    switch (value) {
    case EntrySource::Stripe: return {"stripe", "Stripe", "Stripe's events"};
    case EntrySource::Access: return {"access", "Access", "Access changes"};
    case EntrySource::Repair: return {"repair", "Repair", "Repairs"};
    }
    return {};
}

EntrySource sourceOf(const TimelineEntry& entry);

struct TimelineFilter {
    std::optional<EntrySource> source;
    bool problemsOnly = false;

    bool accepts(const TimelineEntry& entry) const;
};

/// One reader's timeline, or the part of it that passes a filter. A row is worded only when it is asked for.
class TimelineModel : public ListModel<EntryRef> {
public:
    enum ColumnName { When, Arrived, Source, What, Standing };

    explicit TimelineModel(QObject* parent = nullptr);

    void setTimeline(std::shared_ptr<const Timeline> timeline);
    void setFilter(const TimelineFilter& filter);
    /// The row of the entry with this key, or -1 if it is absent or filtered out.
    int rowOf(const QString& key) const;

    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;

private:
    void refill();

    std::shared_ptr<const Timeline> m_timeline = std::make_shared<Timeline>();
    TimelineFilter m_filter;
};

} // namespace readerdesk::items
