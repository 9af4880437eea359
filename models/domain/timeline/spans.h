#pragma once

#include "models/domain/timeline/timeline.h"

// When a reader should have had access, and when they had it. Gaps shorter than a delivery takes are closed.
namespace readerdesk {

struct AccessHistory {
    QList<Span> spans;
    QList<TimelineEntry> lapses; ///< Where access ran out with a period, and nothing else gave it
    QList<Span> unseen;
};

/// `changes` are entitlementEntries().
AccessHistory accessHistory(const QList<TimelineEntry>& changes, const ReaderFacts& facts);

/// `events` are the entries that hold an event, oldest first.
QList<Span> entitledSpans(const QList<TimelineEntry>& events, const ReaderFacts& facts);

QList<Span> mergedSpans(QList<Span> spans);

/// What is left of merged `spans` outside merged `holes`, less the slivers that a delivery's few seconds leave.
QList<Span> spansWithout(const QList<Span>& spans, const QList<Span>& holes);

/// Whether one of these merged spans holds the moment.
bool covers(const QList<Span>& spans, Instant moment);

} // namespace readerdesk
