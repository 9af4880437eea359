#pragma once

#include "models/domain/draft/checks.h"
#include "models/items/table.h"

namespace readerdesk::items {

/// A sampled reader under one access rule.
struct JudgedReader {
    Reader reader;
    bool hasAccess = false;
    QString atSite; ///< Their rows' statuses
    QString atStripe;
    Standing standing = Standing::Unverified;
};

/// Those who differ from Stripe come first, and then those who have access.
QList<JudgedReader> judgedReaders(const QList<SampledReader>& sample, const Rules& rules);
QList<Column<JudgedReader>> judgedReaderColumns();

} // namespace readerdesk::items
