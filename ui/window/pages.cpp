#include "ui/window/pages.h"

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
    return {};
}

} // namespace readerdesk::ui
