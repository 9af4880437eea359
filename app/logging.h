#pragma once

namespace readerdesk {

/// Sends spdlog to a rotating file at logPath(). If that cannot be opened, nothing is logged.
void startLogging();

} // namespace readerdesk
