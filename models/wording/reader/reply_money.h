#pragma once

#include "models/domain/reader/verdict.h"

namespace readerdesk {

/// What a reply says of the reader's payment, with its link where that is the mend. Nothing if all is paid.
QStringList moneyForReader(const Verdict& verdict, Zone zone);

} // namespace readerdesk
