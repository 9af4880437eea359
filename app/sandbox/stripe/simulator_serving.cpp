// The half of StripeSimulator that faces the network: requests in, deliveries out.

#include "app/sandbox/http/client.h"
#include "app/sandbox/http/date.h"
#include "app/sandbox/stripe/objects.h"
#include "app/sandbox/stripe/reading.h"
#include "app/sandbox/stripe/refusal.h"
#include "app/sandbox/stripe/signature.h"
#include "app/sandbox/stripe/simulator.h"

#include <QDateTime>
#include <QJsonDocument>

namespace readerdesk::sandbox {

HttpReply StripeSimulator::serve(const HttpRequest& request) {
    std::unique_lock lock(m_mutex);
    const auto arrival = std::chrono::steady_clock::now();
    HttpReply reply = m_interference.apply(request, [this](const HttpRequest& admitted) {
        try {
            return HttpReply::withJson(200, route(admitted));
        } catch (const Refusal& refusal) {
            return refusal.reply;
        }
    });
    reply.headers["Date"] = httpDate(m_clockOffset);
    reply.headers["Request-Id"] = newId("req");
    m_requests.append({request, reply.status, arrival});
    const auto hook = m_hook;
    lock.unlock();
    if (hook) {
        hook(request);
    }
    return reply;
}

QString StripeSimulator::accountOf(const HttpRequest& request, const QString& givenKey) const {
    if (!QStringList{key(), readOnlyKey(), otherModeKey(), otherAccountKey()}.contains(givenKey)) {
        throw Refusal(401, "Invalid API Key provided: " + givenKey.left(8) + "****" + givenKey.right(4));
    }
    const QString own = givenKey == otherAccountKey() ? "acct_1SandboxStranger" : accountId;
    // A resend names a connected account in its form.
    const QString asked = request.has("account") ? request.parameter("account") : request.header("Stripe-Account");
    if (!asked.isEmpty() && asked != own && (own != accountId || asked != m_connectedAccount)) {
        throw Refusal(403, "The provided key does not have access to account '" + asked + "'.", "account_invalid");
    }
    return asked.isEmpty() ? own : asked;
}

QJsonObject StripeSimulator::route(const HttpRequest& request) {
    const QString givenKey = request.header("Authorization").section("Bearer ", 1);
    const QString account = accountOf(request, givenKey);
    const QStringList path = QString(request.path).remove("/test_helpers").split('/', Qt::SkipEmptyParts);
    const QString collection = path.value(1);
    const bool reads = request.method == "GET" && path.size() <= 3;
    const bool resends = request.method == "POST" && collection == "events" && path.mid(3) == QStringList{"retry"};
    if (path.value(0) != "v1" || !(reads || resends)) {
        throw Refusal(404, QString("Unrecognized request URL (%1: %2).").arg(request.method, request.path));
    }
    if (collection == "account") {
        return {{"id", account}, {"object", "account"}};
    }
    if (resends && givenKey == readOnlyKey()) {
        throw Refusal(403, "The provided key does not have the required permissions for this endpoint. Having the "
                           "'rak_webhook_write' permission would allow this request to continue.");
    }

    if (m_inOtherMode.contains(path.value(2))) {
        throw Refusal(404,
                      QString("No such %1: '%2'; a similar object exists in %3 mode.")
                          .arg(collection.chopped(1), path[2], m_rendering.live ? "test" : "live"),
                      "resource_missing", "id");
    }
    // The endpoint for connected accounts' events belongs to the platform.
    const bool ofPlatform = m_connectedAccount.isEmpty() || collection == "webhook_endpoints";
    const bool ownsObjects = account == (ofPlatform ? accountId : m_connectedAccount) &&
                             !(resends && request.headers.contains("stripe-account"));
    static const ObjectStore emptyAccount;
    Rendering how = m_rendering;
    how.version = request.headers.value("stripe-version", how.version);
    const QJsonObject answer = Reading(ownsObjects && givenKey != otherModeKey() ? m_store : emptyAccount, request, how)
                                   .answer(collection, path.value(2));
    return resends ? resend(request, answer) : answer;
}

QJsonObject StripeSimulator::resend(const HttpRequest& request, const QJsonObject& event) {
    const QString idempotencyKey = request.header("Idempotency-Key");
    if (const auto first = m_idempotentReplies.constFind(idempotencyKey); first != m_idempotentReplies.constEnd()) {
        if (first->value("id") != event["id"]) {
            throw Refusal(400, "This idempotency key was first used for another request.", "idempotency_key_in_use");
        }
        return *first;
    }
    const QString endpoint = request.parameter("webhook_endpoint");
    if (m_store.find(endpoint).value("object") != "webhook_endpoint") {
        throw Refusal::missing(400, "webhook endpoint", endpoint, "webhook_endpoint");
    }
    if (!idempotencyKey.isEmpty()) {
        m_idempotentReplies[idempotencyKey] = event;
    }
    const QString eventId = event["id"].toString();
    m_resent << eventId;
    m_deliveries.start([this, eventId, endpoint] { deliver(eventId, endpoint); });
    return event;
}

int StripeSimulator::post(const QString& endpoint, const QJsonObject& event) const {
    const QJsonObject target = object(endpoint);
    if (target["status"] == "disabled") {
        return 0;
    }
    const QByteArray body = QJsonDocument(event).toJson();
    const HttpHeaders headers{
        {"Content-Type", "application/json; charset=utf-8"},
        {"Stripe-Signature", stripeSignature(body, signingSecret, QDateTime::currentSecsSinceEpoch())}};
    return fetch("POST", target["url"].toString(), headers, body).status;
}

int StripeSimulator::ping() {
    std::unique_lock lock(m_mutex);
    const QJsonObject event = merged(makeEvent("ping", {}, QDateTime::currentSecsSinceEpoch()),
                                     {{"api_version", m_rendering.version}, {"livemode", m_rendering.live}});
    lock.unlock();
    return post(endpointId, event);
}

void StripeSimulator::deliver(const QString& eventId, const QString& endpoint) {
    const bool accepted = post(endpoint, payloadFor(eventId, endpoint)) == 200;
    const std::lock_guard lock(m_mutex);
    if (accepted && !m_store.find(eventId).isEmpty()) {
        update(eventId, {{"pending_webhooks", 0}});
    }
}

} // namespace readerdesk::sandbox
