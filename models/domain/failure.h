#pragma once

#include <QJsonObject>
#include <QString>
#include <exception>

namespace readerdesk {

/// Why something was not done. `message` names the cause and the mend, for a person; it never holds a secret.
struct Failure : std::exception {
    enum class Kind { Failed = 1, Usage = 2, Refused = 3 }; ///< The values are the exit statuses

    Failure(Kind kind, QString code, QString message, QJsonObject details = {})
        : kind(kind), code(std::move(code)), message(std::move(message)), details(std::move(details)) {}

    const char* what() const noexcept override { return "readerdesk::Failure"; }
    bool isCancellation() const { return code == u"cancelled"; }

    Kind kind;
    QString code;
    QString message;
    QJsonObject details; ///< Printed beside `error`
};

Failure failed(const QString& code, const QString& message, const QJsonObject& details = {});
Failure refused(const QString& code, const QString& message);
Failure wrongUsage(const QString& message);
Failure cancelled();

} // namespace readerdesk
