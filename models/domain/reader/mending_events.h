#pragma once

#include "models/domain/reader/case_file.h"

namespace readerdesk {

/// The events whose resending would do no harm and leave none of `changes` to make, oldest first. Empty where a resend
/// cannot do that.
QStringList eventsThatWouldMend(const QList<Change>& changes, const Sides& sides, const CaseFile& file);

} // namespace readerdesk
