#include "app/sandbox/stripe/simulator.h"

#include "app/sandbox/stripe/objects.h"

#include <stdexcept>

namespace readerdesk::sandbox {

StripeSimulator::StripeSimulator(const QString& endpointUrl)
    : m_server([this](const HttpRequest& request) { return serve(request); }) {
    m_deliveries.setMaxThreadCount(1);
    put({{"id", endpointId},
         {"object", "webhook_endpoint"},
         {"created", 1672650000},
         {"url", endpointUrl},
         {"status", "enabled"}});
    setEnabledEvents({"customer.subscription.created", "customer.subscription.updated", "customer.subscription.deleted",
                      "invoice.paid", "invoice.payment_failed", "checkout.session.completed"});
}

StripeSimulator::~StripeSimulator() {
    m_deliveries.clear();
}

QString StripeSimulator::keyFor(const char* prefix, bool sameMode, const char* name) const {
    const std::lock_guard lock(m_mutex);
    return QString("%1_%2_%3").arg(prefix, m_rendering.live == sameMode ? "live" : "test", name);
}

QString StripeSimulator::key() const {
    return keyFor("sk", true, "sandbox");
}

QString StripeSimulator::readOnlyKey() const {
    return keyFor("rk", true, "sandbox");
}

QString StripeSimulator::otherModeKey() const {
    return keyFor("sk", false, "sandbox");
}

QString StripeSimulator::otherAccountKey() const {
    return keyFor("sk", true, "stranger");
}

void StripeSimulator::setLive(bool live) {
    const std::lock_guard lock(m_mutex);
    m_rendering.live = live;
}

void StripeSimulator::setApiVersion(const QString& version) {
    const std::lock_guard lock(m_mutex);
    m_rendering.version = version;
}

void StripeSimulator::setConnectedAccount(const QString& account) {
    const std::lock_guard lock(m_mutex);
    m_connectedAccount = account;
}

void StripeSimulator::setEmbeddedItems(int count) {
    const std::lock_guard lock(m_mutex);
    m_rendering.embeddedItems = count;
}

void StripeSimulator::setEndpointEnabled(bool enabled) {
    update(endpointId, {{"status", enabled ? "enabled" : "disabled"}});
}

void StripeSimulator::setEnabledEvents(const QStringList& types) {
    update(endpointId, {{"enabled_events", QJsonArray::fromStringList(types)}});
}

QStringList StripeSimulator::enabledEvents() const {
    return object(endpointId).value("enabled_events").toVariant().toStringList();
}

bool StripeSimulator::sends(const QString& type) const {
    const QStringList types = enabledEvents();
    return object(endpointId).value("status") == "enabled" && (types.contains(type) || types.contains("*"));
}

QString StripeSimulator::put(const QJsonObject& object) {
    const std::lock_guard lock(m_mutex);
    QJsonObject stamps;
    if (object["object"] == "event") {
        stamps = {{"api_version", m_rendering.version}, {"livemode", m_rendering.live}};
        if (!m_connectedAccount.isEmpty()) {
            stamps["account"] = m_connectedAccount;
        }
    }
    m_store.put(stamps.isEmpty() ? object : merged(stamps, object));
    return object["id"].toString();
}

void StripeSimulator::putAll(const QList<QJsonObject>& objects) {
    const std::lock_guard lock(m_mutex);
    for (const QJsonObject& each : objects) {
        put(each);
    }
}

QJsonObject StripeSimulator::update(const QString& id, const QJsonObject& fields) {
    const std::lock_guard lock(m_mutex);
    const QJsonObject old = m_store.find(id);
    if (old.isEmpty()) {
        throw std::invalid_argument("The simulator has no object " + id.toStdString());
    }
    m_store.put(merged(old, fields));
    return m_store.find(id);
}

void StripeSimulator::remove(const QString& id) {
    const std::lock_guard lock(m_mutex);
    m_store.remove(id);
}

void StripeSimulator::moveToOtherMode(const QString& id) {
    const std::lock_guard lock(m_mutex);
    m_store.remove(id);
    m_inOtherMode << id;
}

QJsonObject StripeSimulator::object(const QString& id) const {
    const std::lock_guard lock(m_mutex);
    return m_store.find(id);
}

QJsonObject StripeSimulator::rendered(const QString& id) const {
    const std::lock_guard lock(m_mutex);
    const QJsonObject kept = m_store.find(id);
    return kept.isEmpty() ? kept : render(kept, m_rendering);
}

QList<QJsonObject> StripeSimulator::objects(const QString& kind) const {
    const std::lock_guard lock(m_mutex);
    return m_store.select({.kind = kind});
}

QJsonObject StripeSimulator::payload(const QString& eventId) const {
    return payloadFor(eventId, endpointId);
}

QJsonObject StripeSimulator::payloadFor(const QString& eventId, const QString& endpoint) const {
    const std::lock_guard lock(m_mutex);
    const QJsonValue version = m_store.find(endpoint).value("api_version");
    const QJsonObject event = m_store.find(eventId);
    return render(version.isString() ? merged(event, {{"api_version", version}}) : event, m_rendering);
}

QStringList StripeSimulator::resent() const {
    const std::lock_guard lock(m_mutex);
    return m_resent;
}

void StripeSimulator::waitForDeliveries() {
    m_deliveries.waitForDone();
}

void StripeSimulator::inject(const Fault& fault) {
    const std::lock_guard lock(m_mutex);
    m_interference.add(fault);
}

void StripeSimulator::fail(const QString& path, int status, int times, int after) {
    inject({.path = path, .status = status, .times = times, .after = after});
}

void StripeSimulator::clearFaults() {
    const std::lock_guard lock(m_mutex);
    m_interference.clear();
}

void StripeSimulator::setRateLimits(std::optional<RateLimits> limits) {
    const std::lock_guard lock(m_mutex);
    m_interference.setRateLimits(limits);
}

void StripeSimulator::setClockOffset(std::chrono::seconds offset) {
    const std::lock_guard lock(m_mutex);
    m_clockOffset = offset;
}

void StripeSimulator::onRequest(std::function<void(const HttpRequest&)> hook) {
    // Shared, so that a mutable hook keeps its state although each request works on a copy.
    const auto shared = std::make_shared<decltype(hook)>(std::move(hook));
    const std::lock_guard lock(m_mutex);
    m_hook = [shared](const HttpRequest& request) {
        if (*shared) {
            (*shared)(request);
        }
    };
}

QList<LoggedRequest> StripeSimulator::requests(const QString& pathPrefix) const {
    const std::lock_guard lock(m_mutex);
    QList<LoggedRequest> found = m_requests;
    found.removeIf([&](const LoggedRequest& request) { return !request.path.startsWith(pathPrefix); });
    return found;
}

void StripeSimulator::clearRequests() {
    const std::lock_guard lock(m_mutex);
    m_requests.clear();
}

} // namespace readerdesk::sandbox
