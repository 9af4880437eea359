#pragma once

#include "app/sandbox/till.h"

namespace readerdesk::sandbox {

/// Something that can become of a reader's money, with nothing wrong on the site.
struct MoneyStory {
    QString name; ///< Of the demo's address for it.
    QString story;
    void (*play)(World&, Till, const Reader&);
};

QList<MoneyStory> moneyStories();

} // namespace readerdesk::sandbox
