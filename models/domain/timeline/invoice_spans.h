#pragma once

#include "models/domain/timeline/timeline.h"

namespace readerdesk {

/// The periods of the reader's invoices, by Stripe's word on each or else by the latest stored event's.
InvoicedTime invoicedTime(const ReaderFacts& facts);

} // namespace readerdesk
