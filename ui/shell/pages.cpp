#include "ui/shell/pages.h"

#include "models/core/text.h"
#include "ui/activity/activity_page.h"
#include "ui/audit/audit_page.h"
#include "ui/desk/escalations_page.h"
#include "ui/health/health_page.h"
#include "ui/overview/overview_page.h"
#include "ui/parked/parked_page.h"
#include "ui/reader/reader_page.h"
#include "ui/reconciliation/reconciliation_page.h"

namespace readerdesk::ui {
namespace {

template <typename Kind>
Page* makePage(Workspace& workspace) {
    return new Kind(workspace);
}

} // namespace

QList<PageEntry> pageEntries() {
    return {
        {"reader", Tr::tr("Reader"), makePage<ReaderPage>},
        {"overview", Tr::tr("Overview"), makePage<OverviewPage>},
        {"escalations", Tr::tr("Escalations"), makePage<EscalationsPage>},
        {"parked", Tr::tr("Parked"), makePage<ParkedPage>},
        {"audit", Tr::tr("Audit"), makePage<AuditPage>},
        {"health", Tr::tr("Health"), makePage<HealthPage>},
        {"reconciliation", Tr::tr("Reconciliation"), makePage<ReconciliationPage>},
        {"activity", Tr::tr("Activity"), makePage<ActivityPage>},
    };
}

} // namespace readerdesk::ui
