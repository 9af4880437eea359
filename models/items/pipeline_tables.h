#pragma once

#include "models/domain/pipeline/audit.h"
#include "models/domain/pipeline/parked.h"
#include "models/domain/pipeline/resolve.h"
#include "models/items/table.h"

// The columns that the window shows and that commands print and export.
namespace readerdesk::items {

class TableExport;

QList<Column<ParkedGroup>> parkedGroupColumns();
/// For events that the site has a row for.
QList<Column<TracedEvent>> webhookRowColumns();
QList<Column<ResolveItem>> resolveColumns();

/// Writes webhook rows to a file as they come.
class RowExport {
public:
    explicit RowExport(TableExport& file) : m_file(&file) {}

    void add(const TracedEvent& row);
    /// Call it after the last row.
    void flush();

private:
    TableExport* m_file;
    QList<TracedEvent> m_waiting;
};

Column<TracedEvent> eventTimeColumn();
Column<TracedEvent> eventTypeColumn();
Column<TracedEvent> eventReaderColumn();
Column<TracedEvent> eventAccessColumn();
Column<TracedEvent> eventIdColumn();

/// An event's column, for rows that hold the event as `traced`.
template <typename Holder>
Column<Holder> ofTraced(const Column<TracedEvent>& column) {
    const auto through = []<typename R>(const std::function<R(const TracedEvent&)>& read) {
        return read ? [read](const Holder& each) { return read(each.traced); } : std::function<R(const Holder&)>();
    };
    return {column.key,           column.title,         through(column.text),  through(column.number),
            through(column.time), through(column.tone), through(column.value), column.width};
}

} // namespace readerdesk::items
