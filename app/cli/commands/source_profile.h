#pragma once

#include "app/cli/command.h"

// The parts of `source` that make and check a profile.
namespace readerdesk::cli {

Answer draftAnswer(const QString& path, workflows::Context& context);

/// Adds `checks`, and asks for attention if one fails.
void addSourceChecks(Answer& answer, workflows::Context& context);

} // namespace readerdesk::cli
