#include "models/core/time.h"

#include <QRegularExpression>

namespace readerdesk {
namespace {

/// PostgreSQL has times that ISO 8601 cannot write. They are still times: an endless period is not a missing one.
MaybeInstant beyondTheCalendar(const QString& text) {
    using namespace std::chrono;
    static const QRegularExpression past(R"(\A(-infinity|\d+-\d\d-\d\d.* BC)\z)");
    static const QRegularExpression future(R"(\A(infinity|\d{5,6}-\d\d-\d\d[T ].*)\z)");
    // A day inside the years 1 to 9999, so that every time zone can write them.
    if (past.match(text).hasMatch()) {
        return sys_days(1y / January / 2);
    }
    return future.match(text).hasMatch() ? MaybeInstant(sys_days(9999y / December / 31)) : std::nullopt;
}

} // namespace

Instant fromUnix(qint64 seconds) {
    return Instant(std::chrono::seconds(seconds));
}

qint64 toUnix(Instant instant) {
    return std::chrono::floor<std::chrono::seconds>(instant).time_since_epoch().count();
}

Instant fromDateTime(const QDateTime& moment) {
    return Instant(std::chrono::milliseconds(moment.toMSecsSinceEpoch()));
}

QDateTime toDateTime(Instant instant, Zone zone) {
    // Qt 6.4 and the newest Qt share no quick way to name UTC.
    static const QDateTime epoch = QDateTime::fromSecsSinceEpoch(0).toUTC();
    return zone == Zone::Utc ? epoch.addSecs(toUnix(instant)) : QDateTime::fromSecsSinceEpoch(toUnix(instant));
}

MaybeInstant parseInstant(const QString& text) {
    // QDateTime would round the fraction to milliseconds, and take a time without an offset as local.
    static const QRegularExpression parts(R"(\A(.{10}[T ][\d:]+)(\.\d+)?(Z|[+-][\d:]+)?\z)");
    const QRegularExpressionMatch match = parts.match(text);
    const QString offset = match.hasCaptured(3) ? match.captured(3) : QStringLiteral("Z");
    const QDateTime moment = QDateTime::fromString(match.captured(1) + offset, Qt::ISODate);
    if (!moment.isValid()) {
        return beyondTheCalendar(text);
    }
    return fromDateTime(moment) + Duration(qRound64(match.capturedView(2).toDouble() * 1e6));
}

MaybeInstant instantFromJson(const QJsonValue& value) {
    constexpr double endOfYear9999 = 253'402'300'800;
    if (value.isDouble() && value.toDouble() >= 0 && value.toDouble() < endOfYear9999) {
        return fromUnix(static_cast<qint64>(value.toDouble()));
    }
    return value.isString() ? parseInstant(value.toString()) : std::nullopt;
}

QString isoText(Instant instant) {
    return toDateTime(instant, Zone::Utc).toString(Qt::ISODate);
}

QString preciseText(Instant instant) {
    const qint64 micros = (instant - fromUnix(toUnix(instant))).count();
    return isoText(instant).chopped(1) + QString(".%1Z").arg(micros, 6, 10, QChar('0'));
}

QJsonValue isoJson(MaybeInstant instant) {
    return instant ? QJsonValue(isoText(*instant)) : QJsonValue();
}

} // namespace readerdesk
