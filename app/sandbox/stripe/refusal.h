#pragma once

#include "app/sandbox/http/message.h"

#include <exception>

namespace readerdesk::sandbox {

/// One of Stripe's error replies, thrown by whatever finds the fault in a request.
struct Refusal : std::exception {
    Refusal(int httpStatus, const QString& message, const QString& code = {}, const QString& parameter = {}) {
        QJsonObject error{{"type", httpStatus >= 500 ? "api_error" : "invalid_request_error"}, {"message", message}};
        if (!code.isEmpty()) {
            error["code"] = code;
        }
        if (!parameter.isEmpty()) {
            error["param"] = parameter;
        }
        reply = HttpReply::withJson(httpStatus, {{"error", error}});
    }

    static Refusal missing(int httpStatus, const QString& kind, const QString& id, const QString& parameter) {
        return {httpStatus, QString("No such %1: '%2'").arg(kind, id), "resource_missing", parameter};
    }

    HttpReply reply;
};

} // namespace readerdesk::sandbox
