#pragma once

#include <QThread>
#include <atomic>
#include <chrono>

namespace readerdesk::testing {

/// A port on loopback that leads to another, and adds `delay` to every round trip, as a VPN does.
class SlowLink : private QThread {
public:
    SlowLink(quint16 target, std::chrono::milliseconds delay);
    ~SlowLink() override;
    Q_DISABLE_COPY_MOVE(SlowLink)

    quint16 port() const { return static_cast<quint16>(m_port.load()); }

private:
    void run() override;

    quint16 m_target;
    std::chrono::milliseconds m_delay;
    std::atomic<int> m_port = -1;
};

} // namespace readerdesk::testing
