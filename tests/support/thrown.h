#pragma once

#include "models/core/failure.h"

#include <functional>

namespace readerdesk::testing {

/// A Failure by its public code, which is "none" if nothing was thrown.
struct Thrown {
    QString code = "none";
    FailureKind kind = FailureKind::Failed;
    QString message;
    QJsonObject details;
};

inline Thrown failureOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Failure& failure) {
        return {codeOf(failure.code), failure.kind(), failure.message, failure.details};
    }
    return {};
}

} // namespace readerdesk::testing
