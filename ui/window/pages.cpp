#include "ui/window/pages.h"

#include "ui/activity/activity_page.h"
#include "ui/reader/reader_page.h"

namespace readerdesk::ui {
namespace {

template <typename Kind>
Page* makePage(Desk& desk) {
    return new Kind(desk);
}

} // namespace

QList<PageEntry> pageEntries() {
    return {
        {"reader", Tr::tr("Reader"), makePage<ReaderPage>},
        {"activity", Tr::tr("Activity"), makePage<ActivityPage>},
    };
}

} // namespace readerdesk::ui
