#pragma once

#include "models/wording/draft/guess_text.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

struct ProfileDraft {
    QString text; ///< The file's
    LayoutShape shape = LayoutShape::Flag;
    QString summary;
    QList<GuessLine> guesses;
    QStringList caveats;
    QStringList statements; ///< The names in [repair]
};

/// Guesses a profile from the catalogue and a sample of values. It needs no profile and changes nothing. Throws
/// `no_profile`, saying what it looked for, where nothing fits.
ProfileDraft draftProfile(Context& context);

/// Writes a profile for its owner alone. A file that holds anything but `text` or `replaced` may be someone's work, so
/// it stays, and this throws `cannot_write`.
void saveProfile(const QString& path, const QString& text, const QString& replaced = {});

} // namespace readerdesk::workflows
