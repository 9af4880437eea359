#pragma once

#include "models/workflows/runs/survey.h"

namespace readerdesk::workflows {

/// The causes of a survey's differences, by subscription. One that could not be told for certain is left out: trouble
/// in here costs causes, and never the run.
QHash<QString, QString> findCauses(Context& context, const Survey& found, RunScope scope);

} // namespace readerdesk::workflows
