#pragma once

#include "app/cli/command.h"
#include "models/workflows/desk/decide.h"

namespace readerdesk::cli {

/// Previews a decision about the reader whom the operands name, and with --yes applies it.
Answer runDecision(const workflows::DecisionRequest& request, const Arguments& arguments, workflows::Context& context);

} // namespace readerdesk::cli
