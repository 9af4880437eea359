#pragma once

namespace readerdesk {

/// Sends spdlog to a rotating, owner-only file at logPath(). If that cannot be opened, nothing is logged.
void startLogging();

} // namespace readerdesk
