#pragma once

#include <QDateTime>
#include <QLocale>

namespace readerdesk::sandbox {

/// For the Date header of a server whose clock is `offset` ahead of this machine's.
inline QString httpDate(std::chrono::seconds offset) {
    return QLocale::c().toString(QDateTime::currentDateTimeUtc().addSecs(offset.count()),
                                 "ddd, dd MMM yyyy HH:mm:ss 'GMT'");
}

} // namespace readerdesk::sandbox
