#pragma once

#include <QMap>
#include <QStringList>

namespace readerdesk {

/// Where the profile in force came from.
struct ProfileOrigin {
    QString basedOn;              ///< A built-in's name, or empty
    QStringList variants;         ///< The titles of those that fit: "2.8 or 2.9"
    QMap<QString, QString> names; ///< The site's own, as found or as given
    QString path;                 ///< Of this desktop's file
    bool isOwn = false;           ///< A file says more than the built-in does
    bool isStored = false;        ///< That file is the one that setup keeps
    QStringList alsoMatching;     ///< Other built-ins whose tables are there
};

} // namespace readerdesk
