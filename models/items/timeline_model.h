#pragma once

#include "models/domain/timeline/timeline.h"
#include "models/items/table_model.h"

namespace readerdesk::items {

/// An entry that keeps its timeline alive, so that no row is ever copied.
using EntryRef = std::shared_ptr<const TimelineEntry>;

enum class EntrySource { Stripe, Access, Repair };
EntrySource sourceOf(const TimelineEntry& entry);

struct TimelineFilter {
    std::optional<EntrySource> source;
    bool problemsOnly = false;

    bool accepts(const TimelineEntry& entry) const;
};

/// One reader's timeline, or the part of it that passes a filter.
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
