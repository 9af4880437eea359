#pragma once

#include "app/sandbox/http/message.h"

namespace readerdesk::sandbox {

/// One blocking request to a loopback server of the sandbox. The reply's header names are in lower case, and its
/// status is 0 if no whole reply came.
HttpReply fetch(const QString& method, const QString& url, const HttpHeaders& headers = {}, const QByteArray& body = {},
                std::chrono::milliseconds timeout = std::chrono::seconds(30));

} // namespace readerdesk::sandbox
