#include "models/items/roles.h"

namespace readerdesk::items {

QString plainToolTip(const QString& text) {
    constexpr qsizetype longest = 1500;
    if (text.isEmpty()) {
        return {};
    }
    const QString shown = text.size() > longest ? text.left(longest) + u'…' : text;
    return QString("<p style='white-space:%1'>%2</p>")
        .arg(shown.size() > 70 ? "pre-wrap" : "pre", shown.toHtmlEscaped());
}

} // namespace readerdesk::items
