#include "app/sandbox/billing/service.h"

#include "app/sandbox/http/date.h"
#include "app/sandbox/stripe/signature.h"

#include <QJsonDocument>

namespace readerdesk::sandbox {
namespace {

constexpr auto webhookPath = "/v1/webhooks/stripe";
constexpr int signatureToleranceSeconds = 300;

} // namespace

BillingService::BillingService(const QString& databaseUrl, QString signingSecret)
    : Receiver(databaseUrl), m_signingSecret(std::move(signingSecret)), m_server([this](const HttpRequest& request) {
          HttpReply reply = serve(request);
          reply.headers["Date"] = httpDate(m_clockOffset);
          return reply;
      }) {}

QString BillingService::endpointUrl() const {
    return m_server.url() + webhookPath;
}

QList<HttpRequest> BillingService::requests() const {
    const std::lock_guard lock(m_requestsMutex);
    return m_requests;
}

bool BillingService::isSigned(const HttpRequest& request) const {
    const QString signature = request.header("Stripe-Signature");
    const qint64 time = signature.section(',', 0, 0).mid(2).toUInt();
    const QString secret = m_mode == BillingMode::Refusing ? m_signingSecret + "_rotated" : m_signingSecret;
    return signature == stripeSignature(request.body, secret, time) &&
           std::abs(QDateTime::currentSecsSinceEpoch() + m_clockOffset.load().count() - time) <=
               signatureToleranceSeconds;
}

HttpReply BillingService::serve(const HttpRequest& request) {
    {
        const std::lock_guard lock(m_requestsMutex);
        m_requests << request;
    }
    if (m_mode == BillingMode::Down) {
        return {.manner = HttpReply::Manner::Drop};
    }
    if (request.method != "POST" || request.path != webhookPath) {
        return HttpReply::withJson(404, {{"error", "not_found"}});
    }
    if (m_mode == BillingMode::Unconfigured) {
        return HttpReply::withJson(503, {{"error", "no_signing_secret"}});
    }
    const QJsonObject event = QJsonDocument::fromJson(request.body).object();
    if (!isSigned(request) || !event["id"].isString() || !event["type"].isString()) {
        return HttpReply::withJson(400, {{"error", "rejected"}});
    }
    const Fate fate = m_fate;
    receive(event, QDateTime::currentDateTimeUtc(), fate);
    const bool finished = fate != Fate::Lost && fate != Fate::Crash;
    return HttpReply::withJson(finished ? 200 : 502, {{"received", finished}});
}

} // namespace readerdesk::sandbox
