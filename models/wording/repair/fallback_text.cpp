#include "models/wording/repair/fallback_text.h"

#include "models/core/text.h"

namespace readerdesk {

QString resendFallbackText(const Fallback& fallback) {
    return Tr::tr("An engineer can mend this by resending %1, which the site will run.")
        .arg(fallback.eventsToResend.join(", "));
}

QString syncFallbackText() {
    return Tr::tr("Whoever runs the site can mend this with its own sync command. Check again afterwards.");
}

QString fallbackText(const Fallback& fallback) {
    QStringList lines;
    if (!fallback.eventsToResend.isEmpty()) {
        lines << resendFallbackText(fallback);
    }
    if (!fallback.commands.isEmpty()) {
        lines << syncFallbackText() << "  " + fallback.commands.join("\n  ");
    }
    return lines.join('\n');
}

} // namespace readerdesk
