#pragma once

#include "models/core/failure.h"
#include "models/domain/pipeline/audit.h"

namespace readerdesk {

/// "37 events never reached the site"
QString auditHeadline(const Audit& audit);
QString noMissText(const Audit& audit);
/// The name of the list of misses.
QString missesTitle(const Audit& audit);
/// What this site's tables cannot show an audit, or nothing if they show all.
QString auditSightText(const Audit& audit);
/// The sum that makes up Stripe's total.
QString auditTotalsText(const Audit& audit);
/// What was not read, or nothing if all was.
QString unreadText(const Audit& audit, Zone zone);
/// What else this audit could not see or do.
QStringList auditWarnings(const Audit& audit, const std::optional<Failure>& indexFailure, Zone zone);
/// What the list of that name means, and what to do about it.
QString notEmittedText();
/// What a clean audit does not prove.
QString auditCaveatText();

QString clusterText(const MissCluster& cluster, Zone zone);
QString trickleText(const MissShape& shape);
QString shapeRuleText();

QString remedyText(const Remedy& remedy);

} // namespace readerdesk
