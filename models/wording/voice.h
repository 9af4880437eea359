#pragma once

#include "models/core/time.h"

namespace readerdesk {

/// How sentences give dates and ids.
struct Voice {
    Zone zone = Zone::Local;
    bool brief = false; ///< For reading at a glance, where the ids stand beside the text

    QString day(Instant instant) const;
    /// Its id, or briefly "subscription …4f9Kq2".
    QString subscription(const QString& id) const;
    /// "Digital (sub_…)", or briefly "Digital".
    QString withId(const QString& text, const QString& id) const;
};

} // namespace readerdesk
