#pragma once

#include "models/domain/pipeline/traced_event.h"

namespace readerdesk {

/// Rows that are parked for one cause.
struct ParkedGroup {
    Outcome outcome = Outcome::Failed;
    QString signature;
    QString explanation;     ///< For an ignore reason or an unprocessed row
    bool harmless = false;   ///< Billing was right to ignore them
    QList<TracedEvent> rows; ///< Newest first
    Instant firstSeen;
    Instant lastSeen;
    QStringList types;
    QStringList apiVersions;
    ReaderCounts readers;
    qint64 mended = 0; ///< Rows that a later event or a repair has made harmless
};

struct ParkedQueue {
    QList<ParkedGroup> groups; ///< Those that lock most readers out first
    qint64 rows = 0;
    qint64 lockedOut = 0; ///< Readers
    qint64 resolved = 0;  ///< Rows that are resolved, whether shown or not
    qint64 leftOut = 0;   ///< Older rows past the most that is read
    bool needsAttention = false;
};

/// The first line of an error, with ids, addresses and numbers masked.
QString errorSignature(const QString& message);

/// An ignored row that costs nothing: for its reason, or because another delivery of it had the effect.
bool isHarmlessIgnore(const Receipt& receipt, const Vocabulary& vocabulary);

/// Every row must have a receipt.
ParkedQueue groupParkedRows(QList<TracedEvent> rows, const Vocabulary& vocabulary);

/// "41 rows are parked, for 6 causes. 9 of their readers are locked out now."
QString parkedSummary(const ParkedQueue& queue);

/// What billing emitted for an event of this type, or should have. `outboxType` is empty if it emitted nothing.
QString emissionText(const WebhookRow& row, const QString& outboxType, const Vocabulary& vocabulary);

} // namespace readerdesk
