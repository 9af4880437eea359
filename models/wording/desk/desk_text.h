#pragma once

#include "models/domain/desk/escalations.h"

namespace readerdesk {

/// The verdict on a Stripe customer who is no reader.
QString strangerHeadline(bool entitled);
QString strangerAdvice(bool entitled);
/// In Markdown, as escalationSummary() is for a reader.
QString strangerSummary(const Addressee& whom, const VerdictBrief& verdict, Instant now, const QString& environment);

/// "Note by ada, 8 Mar 2026 02:30", and the like for an escalation and its closing.
QString deskEntryHeading(const Action& entry, Zone zone);
/// The heading, and then its text.
QString deskEntryText(const Action& entry, Zone zone);

/// What escalating will do. `open` is the escalation that waits already.
QString escalatePreviewText(const std::optional<Action>& open, bool alerts, Zone zone);
QString alreadyEscalatedText(const Action& open, Zone zone);
/// That the engineers were alerted, or else that nobody was. `trouble` is why the webhook did not take it.
QString escalatedText(bool alerts, const QString& trouble);
QString closePreviewText();

/// For the alert webhook. It has no address and no reason: a chat channel has a wider audience than the console.
QString escalationAlertText(const Addressee& whom, const Action& asked, int waiting);

Tone toneOf(EscalationState state);

} // namespace readerdesk
