#pragma once

#include "app/sandbox/http/server.h"
#include "app/sandbox/site/receiver.h"

#include <atomic>

namespace readerdesk::sandbox {

enum class BillingMode {
    Up,
    Refusing,     ///< Its secret was rotated: it refuses everything.
    Unconfigured, ///< It has no secret.
    Down,         ///< It closes the connection with no reply.
};

/// A site's endpoint: a Receiver behind a POST on loopback, which checks signatures.
class BillingService : public Receiver {
public:
    BillingService(const Site& site, const QString& databaseUrl, QString signingSecret, StripeRead read);

    QString endpointUrl() const;

    /// Unless it is Up, neither resends nor a World's new events arrive.
    void setMode(BillingMode mode) { m_mode = mode; }
    BillingMode mode() const { return m_mode; }
    /// Whether signed events reach the handler, as they also do where no secret means no check.
    bool accepts() const;
    /// What becomes of deliveries over HTTP, that is of resends. Normal at first.
    void setFate(Fate fate) { m_fate = fate; }
    /// How far ahead of this machine's is the clock that checks signatures and dates replies.
    void setClockOffset(std::chrono::seconds offset) { m_clockOffset = offset; }
    /// Every request so far, probes included.
    QList<HttpRequest> requests() const;

private:
    HttpReply serve(const HttpRequest& request);
    bool isSigned(const HttpRequest& request) const;

    QString m_signingSecret;
    std::atomic<BillingMode> m_mode = BillingMode::Up;
    std::atomic<Fate> m_fate = Fate::Normal;
    std::atomic<std::chrono::seconds> m_clockOffset{};
    mutable std::mutex m_requestsMutex;
    QList<HttpRequest> m_requests;
    HttpServer m_server; // Last, so that its thread ends first.
};

} // namespace readerdesk::sandbox
