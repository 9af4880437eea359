#include "models/domain/failure.h"

#include "models/domain/text.h"

namespace readerdesk {

Failure failed(const QString& code, const QString& message, const QJsonObject& details) {
    return {Failure::Kind::Failed, code, message, details};
}

Failure refused(const QString& code, const QString& message) {
    return {Failure::Kind::Refused, code, message};
}

Failure wrongUsage(const QString& message) {
    return {Failure::Kind::Usage, "usage", message};
}

Failure cancelled() {
    return failed("cancelled", Tr::tr("Cancelled."));
}

} // namespace readerdesk
