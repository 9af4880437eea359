#pragma once

#include <stop_token>

namespace readerdesk {

/// From now on Ctrl+C and SIGTERM request a stop on this token. A second Ctrl+C ends the process at once.
std::stop_token stopOnInterrupt();

} // namespace readerdesk
