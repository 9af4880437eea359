#pragma once

#include "models/domain/source/source_report.h"

namespace readerdesk {

/// "This looks like Pay."
QString sourceHeadline(const SourceReport& report);

/// One thing that can or cannot be done on a site.
struct Ability {
    QString code;
    bool able = false;
    QString text;
};

QList<Ability> whatIsSeen(const SourceReport& report);
QList<Ability> whatIsRepaired(const SourceReport& report);

/// Who has access there.
QString sourceAccessText(const SourceReport& report);

/// What the site's engineer should know or do.
QStringList sourceAdvice(const SourceReport& report);

/// What this login may not read, and what follows from it.
QString unreadableNotice(const QStringList& queries);

} // namespace readerdesk
