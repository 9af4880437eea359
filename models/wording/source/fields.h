#pragma once

#include "models/domain/source/vocabulary.h"

// The values in the site's rows, in words.
namespace readerdesk {

/// One field before and after.
struct FieldChange {
    QString label;
    QString before;
    QString after;
    bool changed = false;
};

/// Every field, from states in SubscriptionState::toJson()'s form. An absent field reads "unknown".
QList<FieldChange> describeFields(const std::optional<QJsonObject>& before, const QJsonObject& after,
                                  const Catalogue& catalogue, Zone zone);

QString statusText(const QString& status); ///< "past due"

/// Catalogue::planName(), or "an unknown plan".
QString planText(const Catalogue& catalogue, const QString& planId);
QString planText(const Catalogue& catalogue, const StripeSubscription& subscription);

/// Why the site ignored an event, as a sentence.
QString ignoreReasonText(const QString& reason, const Vocabulary& vocabulary);

/// A sentence, or nothing for PayloadProblem::None.
QString payloadProblemText(PayloadProblem problem);

/// "8 Mar 2026 02:30", "not published" or "not known".
QString publishedText(const OutboxRow& row, Zone zone);
/// "3" or "not known".
QString attemptsText(const OutboxRow& row);

} // namespace readerdesk
