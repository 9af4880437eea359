#pragma once

#include "app/cli/command.h"
#include "models/domain/pipeline/incident.h"

#include <QJsonArray>

// What `audit` and `incidents` share.
namespace readerdesk::cli {

/// The value of --from or --until. Throws wrongUsage().
MaybeInstant timeBound(const Arguments& arguments, const QString& option);

QJsonArray rangesJson(const QList<TimeRange>& ranges);
QJsonArray incidentsJson(const QList<Incident>& incidents);
/// A paragraph each, with its first readers.
QStringList incidentParagraphs(const QList<Incident>& incidents);

} // namespace readerdesk::cli
