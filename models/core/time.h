#pragma once

#include <QDateTime>
#include <QJsonValue>
#include <QString>
#include <chrono>
#include <optional>

namespace readerdesk {

using namespace std::chrono_literals;

/// As fine as PostgreSQL's clock, which orders arrivals within one second. QDateTime would round that away.
using Instant = std::chrono::sys_time<std::chrono::microseconds>;
using MaybeInstant = std::optional<Instant>;
using Duration = std::chrono::microseconds;

enum class Zone { Local, Utc };

Instant fromUnix(qint64 seconds);
qint64 toUnix(Instant instant);
Instant fromDateTime(const QDateTime& moment);
QDateTime toDateTime(Instant instant, Zone zone = Zone::Local);

/// ISO 8601, or PostgreSQL's way of writing it. Without an offset it is UTC.
MaybeInstant parseInstant(const QString& text);
/// Unix seconds or ISO 8601 text. Anything else is no time.
MaybeInstant instantFromJson(const QJsonValue& value);

QString isoText(Instant instant);     ///< 2026-03-08T02:30:00Z
QString preciseText(Instant instant); ///< The same, with microseconds
QJsonValue isoJson(MaybeInstant instant);

} // namespace readerdesk
