#pragma once

#include "models/core/failure_code.h"

#include <QJsonObject>
#include <QString>
#include <exception>

namespace readerdesk {

/// Why something was not done. `message` names the cause and the mend, for a person; it never holds a secret.
struct Failure : std::exception {
    Failure(FailureCode code, QString message, QJsonObject details = {})
        : code(code), message(std::move(message)), details(std::move(details)) {}

    const char* what() const noexcept override { return "readerdesk::Failure"; }
    FailureKind kind() const { return nameOf(code).kind; }
    bool isCancellation() const { return code == FailureCode::Cancelled; }
    bool isAnyOf(const QList<FailureCode>& codes) const { return codes.contains(code); }

    FailureCode code;
    QString message;
    QJsonObject details; ///< Printed beside `error`
};

Failure wrongUsage(const QString& message);
Failure cancelled();

} // namespace readerdesk
