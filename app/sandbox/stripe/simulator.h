#pragma once

#include "app/sandbox/http/server.h"
#include "app/sandbox/stripe/faults.h"
#include "app/sandbox/stripe/object_store.h"
#include "app/sandbox/stripe/shapes.h"

#include <QThreadPool>
#include <mutex>

namespace readerdesk::sandbox {

struct LoggedRequest : HttpRequest {
    int status = 0;
    std::chrono::steady_clock::time_point at;
};

/// Stripe's API on loopback. It serves from its own thread, and any thread may call any method.
class StripeSimulator {
public:
    static constexpr auto accountId = "acct_1SandboxMorningCourier";
    static constexpr auto endpointId = "we_billing";
    static constexpr auto signingSecret = "whsec_sandbox";

    /// The account starts with one endpoint, at `endpointUrl`, subscribed to the types that billing acts on.
    explicit StripeSimulator(const QString& endpointUrl);
    ~StripeSimulator();

    QString url() const { return m_server.url(); }

    // Keys. All four are valid; the last two see an empty account.
    QString key() const;
    QString readOnlyKey() const; ///< rk_…: 403 on a resend.
    QString otherModeKey() const;
    QString otherAccountKey() const;

    // The account. Set the first three before scripting: events keep what held when they were made.
    void setLive(bool live);
    /// Of new events, and of replies to requests without Stripe-Version: oldApiVersion at first, or newApiVersion.
    void setApiVersion(const QString& version);
    /// Moves the objects to a connected account: only requests with that Stripe-Account see them.
    void setConnectedAccount(const QString& account);
    void setEmbeddedItems(int count);
    void setEndpointEnabled(bool enabled);
    void setEnabledEvents(const QStringList& types);
    QStringList enabledEvents() const;
    /// Whether the endpoint is enabled and subscribed to the type.
    bool sends(const QString& type) const;

    // Objects of every kind, events and the endpoint too, as objects.h makes them. None of these delivers anything.
    /// Adds or replaces, and returns the id.
    QString put(const QJsonObject& object);
    void putAll(const QList<QJsonObject>& objects);
    /// Lays `fields` over the object and returns the result.
    QJsonObject update(const QString& id, const QJsonObject& fields);
    /// Makes the object vanish, so that it answers 404.
    void remove(const QString& id);
    /// The same, and the 404 says that the other mode has it.
    void moveToOtherMode(const QString& id);
    /// As kept, so always in the old shape; empty if there is none.
    QJsonObject object(const QString& id) const;
    /// As the API gives it in the account's version; empty if there is none.
    QJsonObject rendered(const QString& id) const;
    /// Everything of one kind, such as "subscription", newest first.
    QList<QJsonObject> objects(const QString& kind) const;
    /// The event at full size, as the endpoint gets it.
    QJsonObject payload(const QString& eventId) const;

    // Resends reach the endpoint signed, over HTTP, one after another.
    QStringList resent() const;
    void waitForDeliveries();
    /// Sends the endpoint a signed ping, which is in no list of events. Returns its status, or 0 without a reply.
    int ping();

    // Faults.
    void inject(const Fault& fault);
    void fail(const QString& path, int status, int times = always, int after = 0);
    void clearFaults();
    /// None at first.
    void setRateLimits(std::optional<RateLimits> limits);
    /// How far the Date header is ahead of this machine's clock.
    void setClockOffset(std::chrono::seconds offset);

    // Watching.
    /// Called on the simulator's thread after each reply is worked out and before it is sent. It may script the World.
    void onRequest(std::function<void(const HttpRequest&)> hook);
    QList<LoggedRequest> requests(const QString& pathPrefix = {}) const;
    void clearRequests();

private:
    HttpReply serve(const HttpRequest& request);
    QJsonObject route(const HttpRequest& request);
    QString accountOf(const HttpRequest& request, const QString& key) const;
    QJsonObject resend(const HttpRequest& request, const QJsonObject& event);
    void deliver(const QString& eventId, const QString& endpoint);
    int post(const QString& endpoint, const QJsonObject& event) const;
    QJsonObject payloadFor(const QString& eventId, const QString& endpoint) const;
    QString keyFor(const char* prefix, bool sameMode, const char* name) const;

    mutable std::recursive_mutex m_mutex;
    ObjectStore m_store;
    Rendering m_rendering;
    QString m_connectedAccount;
    QStringList m_inOtherMode;
    Interference m_interference;
    std::chrono::seconds m_clockOffset{};
    std::function<void(const HttpRequest&)> m_hook;
    QList<LoggedRequest> m_requests;
    QHash<QString, QJsonObject> m_idempotentReplies;
    QStringList m_resent;
    // Last, so that their threads end before anything that they use.
    QThreadPool m_deliveries;
    HttpServer m_server;
};

} // namespace readerdesk::sandbox
