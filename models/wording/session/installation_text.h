#pragma once

#include "models/domain/source/installation.h"

namespace readerdesk {

/// Why this login cannot do what needs `needed`, or nothing if it can. Disabled buttons show the message.
std::optional<Failure> whyCannotAct(const Installation& installation, Role needed);

/// Why a key of this mode cannot speak for this database, or nothing if it can.
std::optional<Failure> whyWrongMode(const Installation& installation, bool keyIsLive);

/// What goes with every answer from this database: a schema of another version, or two access rules that differ.
QStringList installationNotices(const Installation& installation);

/// "trialing, active, until the period ends"
QString accessRuleText(const AccessRule& rule);

/// A sentence for each statement that failed setup's trial.
QStringList leftOutTexts(const Installation& installation);

} // namespace readerdesk
