#pragma once

#include "models/domain/reader/payment_lines.h"
#include "models/items/table.h"

namespace readerdesk::items {

QList<Column<PaymentLine>> paymentColumns();

} // namespace readerdesk::items
