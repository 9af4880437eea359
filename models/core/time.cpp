#include "models/core/time.h"

#include <QLocale>

namespace readerdesk {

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
    return QDateTime::fromSecsSinceEpoch(toUnix(instant), zone == Zone::Utc ? Qt::UTC : Qt::LocalTime);
}

MaybeInstant parseInstant(const QString& text) {
    constexpr int secondsEnd = 19;
    const QStringView view(text);
    const QDate date = QDate::fromString(view.left(10), Qt::ISODate);
    const QTime time = QTime::fromString(view.mid(11, 8), Qt::ISODate);
    if (!date.isValid() || !time.isValid()) {
        return std::nullopt;
    }
    Instant instant = fromDateTime(QDateTime(date, time, Qt::UTC));
    qsizetype zoneStart = view.size() > 16 && view[16] == u':' ? secondsEnd : 16;
    if (view.mid(zoneStart).startsWith(u'.')) {
        ++zoneStart;
        for (qint64 scale = 100'000; zoneStart < view.size() && view[zoneStart].isDigit(); scale /= 10) {
            instant += Duration(view[zoneStart++].digitValue() * scale);
        }
    }
    const QStringView zone = view.mid(zoneStart);
    if (zone.isEmpty() || zone == u"Z" || zone == u"+00") {
        return instant;
    }
    const QDateTime epochThere = QDateTime::fromString("1970-01-01T00:00:00" + zone.toString(), Qt::ISODate);
    return epochThere.isValid() ? MaybeInstant(instant + fromDateTime(epochThere).time_since_epoch()) : std::nullopt;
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
