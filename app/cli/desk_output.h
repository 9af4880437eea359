#pragma once

#include "models/domain/desk/escalations.h"

// Notes and escalations, as several commands print them.
namespace readerdesk::cli {

QJsonObject noteJson(const Action& note);
/// Newest first.
QJsonArray notesJson(const QList<Action>& actions);

QJsonObject escalationJson(const Escalation& escalation);
/// The open one, or else the last to be closed, or null.
QJsonValue leadingEscalationJson(const QList<Action>& actions);
/// With `reader_id`, `email` and `stripe_customer`.
QJsonObject queuedEscalationJson(const Escalation& escalation);

/// The latest notes and escalations after a blank line, or nothing.
QString deskText(const QList<Action>& actions);

} // namespace readerdesk::cli
