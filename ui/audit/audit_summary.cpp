#include "ui/audit/audit_summary.h"

#include "models/wording/pipeline/incident_text.h"
#include "models/wording/pipeline/sight_text.h"
#include "models/wording/times.h"

#include <QGridLayout>

namespace readerdesk::ui {

AuditSummary::AuditSummary(QWidget* parent) : Card(parent) {
    m_headline->setObjectName("auditHeadline");
    m_headline->setWordWrap(true);
    m_totals->setObjectName("auditTotals");
    m_shape->setObjectName("auditShape");
    m_sight->setObjectName("auditSight");
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(14, 12, 14, 12);
    layout->setVerticalSpacing(4);
    layout->addWidget(m_mark, 0, 0);
    int row = 0;
    for (QLabel* label : {m_headline, m_totals, m_shape, m_rule, m_sight}) {
        layout->addWidget(label, row++, 1);
    }
}

void AuditSummary::present(const Audit& audit, Zone zone) {
    constexpr qsizetype mostClustersTold = 2;
    QList<MissCluster> clusters = audit.shape.clusters;
    std::ranges::stable_sort(clusters, std::greater(), &MissCluster::misses);
    QStringList lines;
    for (const MissCluster& cluster : clusters.mid(0, mostClustersTold)) {
        lines.append(clusterText(cluster, zone));
    }
    if (const qsizetype more = clusters.size() - mostClustersTold; more > 0) {
        lines.append(Tr::tr("The map marks %Ln more clusters.", nullptr, more));
    }
    if (audit.shape.trickle > 0) {
        lines.append(trickleText(audit.shape));
    }
    m_rule->setHidden(lines.isEmpty());
    // An outage that is still a cluster has had its line.
    const auto recovered = std::find_if(audit.incidents.crbegin(), audit.incidents.crend(),
                                        [](const Incident& incident) { return incident.late > incident.missing; });
    if (recovered != audit.incidents.crend()) {
        lines.append(incidentText(*recovered, zone));
    }
    setTone(auditTone(audit));
    m_mark->setTone(auditTone(audit));
    m_headline->setText(auditHeadline(audit));
    m_totals->setText(
        tr("%1. %2 %3").arg(rangeText(audit.range, zone), auditTotalsText(audit), unreadText(audit, zone)));
    m_shape->setText(lines.join('\n'));
    m_shape->setHidden(lines.isEmpty());
    m_sight->setText(joinedSentences({noFullLogText(audit.site), missingRuleText(audit.site)}));
    m_sight->setHidden(hasFullLog(audit.site));
}

} // namespace readerdesk::ui
