#pragma once

#include "models/domain/reader/verdict.h"
#include "models/domain/timeline/timeline.h"

namespace readerdesk {

/// A reader's case for an engineer, in Markdown, made only of ids, codes, times, amounts, plans' names and masked
/// errors. `environment` says where it was seen: "production, live mode".
QString escalationSummary(const ReaderFacts& facts, const Verdict& verdict, const Timeline& timeline,
                          const QString& environment);

} // namespace readerdesk
