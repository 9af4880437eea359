#pragma once

#include "models/core/failure.h"
#include "models/net/transport.h"
#include "models/stripe/keys.h"

#include <QJsonObject>
#include <atomic>
#include <mutex>

namespace readerdesk::stripe {

constexpr auto pinnedVersion = "2026-04-22.dahlia";

using Form = QList<std::pair<QString, QString>>;

struct Request {
    QString path; ///< "/v1/events"
    Form form;
    QString idempotencyKey; ///< With one it is a POST, made with the resend key
};

struct Reply {
    QJsonObject body;
    MaybeInstant beganAt; ///< By Stripe's clock, rounded down
};

/// Counts one task's requests, retries included, and ends them at a limit.
struct Budget {
    std::atomic<qint64> used = 0;
    std::atomic<qint64> limit = std::numeric_limits<qint64>::max();
    /// No attempt goes past it. For a task whose requests follow one another while a person waits.
    std::atomic<std::chrono::steady_clock::time_point> deadline = std::chrono::steady_clock::time_point::max();
    /// For work over many, which one slow answer must not end.
    std::atomic<bool> patient = false;
};

/// Authentication, pacing and retries, for any thread. The key goes to `apiBase` and nowhere else.
class Client {
public:
    explicit Client(StripeSettings settings) : m_settings(std::move(settings)) {}

    /// Throws Failure: no_stripe_key, bad_stripe_key, stripe_permission, stripe_not_found, stripe_refused,
    /// stripe_unavailable, request_budget, cancelled. Retries give up within 20 seconds, unless the budget is patient.
    Reply send(const Request& request, Budget& budget, const std::stop_token& stop);

    /// Whether the key is a live one; nothing without a key.
    std::optional<bool> isLive() const;
    /// The account that has the customers: the configured one, or else the key's own once it has been noted.
    std::optional<QString> account() const;
    void noteOwnAccount(const QString& id);
    const StripeSettings& settings() const { return m_settings; }
    /// For requests that carry no key: the unsigned probe, and alerts.
    net::Transport& transport() { return m_transport; }

private:
    net::HttpRequest prepare(const Request& request) const;
    void awaitTurn(const std::stop_token& stop);

    StripeSettings m_settings;
    net::Transport m_transport;
    mutable std::mutex m_accountMutex;
    std::optional<QString> m_ownAccount;
    std::mutex m_paceMutex;
    QList<std::chrono::steady_clock::time_point> m_recentTurns;
};

Failure noKey();
/// Stripe gave no usable word, as opposed to a cancellation or trouble with the database.
bool isStripeTrouble(const Failure& failure);

} // namespace readerdesk::stripe
