#pragma once

#include "models/domain/timeline/episodes.h"
#include "models/items/table_model.h"

namespace readerdesk::items {

/// One line of the list. It keeps its timeline alive, so that no entry is ever copied.
struct TimelineLine {
    enum class Form { Alone, Closed, Open, Member };

    std::shared_ptr<const Timeline> timeline;
    const TimelineEntry* entry = nullptr; ///< For an episode's own line, its telling one
    Form form = Form::Alone;
    Episode episode;

    const TimelineEntry* operator->() const { return entry; }
    const TimelineEntry& operator*() const { return *entry; }
    bool opens() const { return form == Form::Closed || form == Form::Open; }
    const TimelineEntry& head() const { return form == Form::Alone ? *entry : timeline->entries.at(episode.head); }
    /// Its entry's, unless it opens. Stable across refreshes.
    QString key() const { return opens() ? "episode:" + head().key : entry->key; }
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

    bool acceptsAll() const { return !source && !problemsOnly; }
    bool accepts(const TimelineEntry& entry) const;
};

/// Every entry that passes the filter, oldest first, for an export.
Table timelineTable(const std::shared_ptr<const Timeline>& timeline, const TimelineFilter& filter);

/// One reader's timeline, newest first: its episodes, of which those with a problem start open, or else the entries
/// that pass a filter. A line is worded only when it is asked for.
class TimelineModel : public ListModel<TimelineLine> {
public:
    enum ColumnName { When, What, Standing };

    explicit TimelineModel(QObject* parent = nullptr);

    void setTimeline(std::shared_ptr<const Timeline> timeline, const QList<Episode>& episodes);
    void setFilter(const TimelineFilter& filter);
    const TimelineFilter& filter() const { return m_filter; }
    void setOpen(int row, bool open);
    void forgetWhatWasOpened() { m_opened.clear(); }
    QVariantHash opened() const { return m_opened; }
    void setOpened(const QVariantHash& opened);
    /// The row of the line with this key, once its episode has been opened. -1 if it is absent or filtered out.
    int reveal(const QString& key);

    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;

private:
    int rowOf(const QString& key) const;
    void refill();

    std::shared_ptr<const Timeline> m_timeline = std::make_shared<Timeline>();
    QList<Episode> m_episodes;
    QVariantHash m_opened; ///< What a person chose, by the head's key
    TimelineFilter m_filter;
};

} // namespace readerdesk::items
