#pragma once

#include "models/core/time.h"

// One of a failure's `candidates`, in words.
namespace readerdesk {

QString candidateAccessText(const QJsonValue& candidate);
/// "$9.00 on 23 Dec 2026", "none" or "not checked".
QString lastPaymentText(const QJsonValue& candidate, Zone zone);

} // namespace readerdesk
