#pragma once

#include "app/sandbox/world.h"

#include <QMap>

namespace readerdesk::sandbox {

/// The runbook's states.
enum class Trouble { NotDelivering, Refusing, Unconfigured, NotActing };

/// By the names that `readerdesk health` gives them.
const QMap<QString, Trouble>& troublesByName();

/// From now on, resends and pings meet the trouble.
void causeTrouble(World& world, Trouble trouble);

/// Takes an engineer's orders on loopback while the demo runs: POST /mend ends the trouble and replays nothing, and
/// POST /ping has Stripe send a ping.
class Rehearsal {
public:
    explicit Rehearsal(World& world);

    QString address() const { return m_server.url(); }
    /// From any process. Returns the answer, for a person, and throws if the order was not carried out.
    static QString tell(const QString& address, const QString& order);

private:
    HttpServer m_server;
};

} // namespace readerdesk::sandbox
