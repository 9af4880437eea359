#pragma once

#include "models/domain/source/rows.h"

namespace readerdesk {

struct OutboxFilter {
    QString text; ///< Part of a type, or a whole subject or event id
    bool unpublishedOnly = false;
    MaybeInstant from;
    MaybeInstant until;
    QString beforeRow; ///< For paging: rows of exactly the time `until` are included if their id sorts before it
};

struct OutboxEntry {
    OutboxRow row; ///< With its event, where that can be told
    Reader reader; ///< Empty if it concerns none that the site knows
};

} // namespace readerdesk
