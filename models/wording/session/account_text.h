#pragma once

#include "models/domain/reader/facts.h"

// Which of Stripe's accounts, modes and endpoints a thing belongs to.
namespace readerdesk {

/// Empty where nothing points elsewhere.
QString elsewhereText(const Elsewhere& elsewhere);
QString connectedAccountStep(const QString& account);

QString replacedEndpointText(const Endpoint& endpoint);
QString moveToEndpointStep(const Endpoint& endpoint);

} // namespace readerdesk
