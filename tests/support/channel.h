#pragma once

#include "app/sandbox/http/server.h"

#include <QJsonDocument>
#include <atomic>
#include <mutex>

namespace readerdesk::testing {

/// A chat service's webhook.
struct Channel {
    std::mutex mutex;
    QStringList messages;
    std::atomic<int> status = 200;
    sandbox::HttpServer server{[this](const sandbox::HttpRequest& request) {
        const std::scoped_lock lock(mutex);
        messages.append(QJsonDocument::fromJson(request.body)["text"].toString() + request.header("authorization"));
        return sandbox::HttpReply{.status = status};
    }};

    QString take() {
        const std::scoped_lock lock(mutex);
        return std::exchange(messages, {}).join('\n');
    }
};

} // namespace readerdesk::testing
