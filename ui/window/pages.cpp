#include "ui/window/pages.h"

#include "ui/reader/reader_page.h"

namespace readerdesk::ui {
namespace {

template <typename Kind>
Page* makePage(Desk& desk) {
    return new Kind(desk);
}

} // namespace

QList<PageEntry> pageEntries() {
    // One line a page, in this order: reader, parked, audit, health, reconciliation, activity. For example:
    // {"parked", Tr::tr("Parked"), makePage<ParkedPage>},
    return {
        {"reader", Tr::tr("Reader"), makePage<ReaderPage>},
    };
}

} // namespace readerdesk::ui
