#pragma once

#include "models/domain/reader/offers.h"

namespace readerdesk {

/// On its button.
QString offerText(Offer::Step step, const Verdict& verdict);

/// What this login can do, where the verdict's own advice is meant for an engineer.
std::optional<QString> adviceForLogin(const Verdict& verdict, const QList<Offer>& offers);

} // namespace readerdesk
