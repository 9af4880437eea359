#pragma once

#include "models/domain/draft/drafted_sql.h"

namespace readerdesk {

/// One guess, for a person to check.
struct GuessLine {
    Part part = Part::Reader;
    QString column; ///< "auth.users.email"
    Ground ground = Ground::Name;
    QStringList rivals;

    /// "its name and its values; users.contact would also fit"
    QString reason() const;
};

QList<GuessLine> guessLines(const Layout& layout);

/// One sentence on where the site seems to keep access.
QString layoutText(const Layout& layout);

/// What the draft could not know or could not propose, a sentence or two each.
QStringList draftCaveats(const Layout& layout, const DraftedSql& sql);

/// What was looked for, what was found of it, and what to do.
QString gapsText(const LayoutGaps& gaps, qsizetype tables, qsizetype unreadable);

} // namespace readerdesk
