#pragma once

#include <stop_token>
#include <thread>

namespace readerdesk {

/// Turns Ctrl+C and SIGTERM into a stop request. A second Ctrl+C ends the process at once.
class Interrupts {
public:
    Interrupts();
    std::stop_token token() const { return m_source.get_token(); }

private:
    std::stop_source m_source;
    std::jthread m_watcher;
};

} // namespace readerdesk
