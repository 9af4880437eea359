#pragma once

#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Posts to the alert webhook, and gives why it was not taken. The address is a secret, so the answer never holds it.
QString postAlert(const Context& context, const QString& message);

} // namespace readerdesk::workflows
