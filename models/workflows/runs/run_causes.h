#pragma once

#include "models/workflows/runs/survey.h"

namespace readerdesk::workflows {

/// The causes of a survey's differences, by subscription. It also notes in each nominee what staff did by hand. One
/// that could not be told for certain is left out: trouble in here costs causes, and never the run.
QHash<QString, QString> findCauses(Context& context, Survey& found, RunScope scope);

} // namespace readerdesk::workflows
