#include "models/core/failure.h"

#include "models/core/text.h"

namespace readerdesk {

Failure wrongUsage(const QString& message) {
    return {FailureCode::Usage, message};
}

Failure cancelled() {
    return Failure(FailureCode::Cancelled, Tr::tr("Cancelled."));
}

} // namespace readerdesk
