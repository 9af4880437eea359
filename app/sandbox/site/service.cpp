#include "app/sandbox/site/service.h"

#include "app/sandbox/http/date.h"
#include "app/sandbox/stripe/signature.h"

#include <QJsonDocument>

namespace readerdesk::sandbox {
namespace {

constexpr int signatureToleranceSeconds = 300;

} // namespace

BillingService::BillingService(const Site& site, const QString& databaseUrl, QString signingSecret, StripeRead read)
    : Receiver(site, databaseUrl, std::move(read)), m_signingSecret(std::move(signingSecret)),
      m_server([this](const HttpRequest& request) {
          HttpReply reply = serve(request);
          reply.headers["Date"] = httpDate(m_clockOffset);
          return reply;
      }) {}

QString BillingService::endpointUrl() const {
    return m_server.url() + site().path;
}

bool BillingService::accepts() const {
    return m_mode == BillingMode::Up || (m_mode == BillingMode::Unconfigured && site().answers.noSecret == 200);
}

QList<HttpRequest> BillingService::requests() const {
    const std::lock_guard lock(m_requestsMutex);
    return m_requests;
}

bool BillingService::isSigned(const HttpRequest& request) const {
    const QString signature = request.header("Stripe-Signature");
    const qint64 time = signature.section(',', 0, 0).mid(2).toUInt();
    return signature == stripeSignature(request.body, m_signingSecret, time) &&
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
    if (request.method != "POST" || request.path != site().path) {
        return HttpReply::withJson(404, {{"error", "not_found"}});
    }
    const Answers& answers = site().answers;
    const QDateTime arrival = QDateTime::currentDateTimeUtc();
    const QJsonObject event = QJsonDocument::fromJson(request.body).object();
    const bool hasSecret = m_mode != BillingMode::Unconfigured;
    if (accepts() && (!hasSecret || isSigned(request)) && event["id"].isString() && event["type"].isString()) {
        const int status = receive(event, arrival, m_fate);
        return HttpReply::withJson(status, {{"received", status == 200}});
    }
    const bool hasSignature = !request.header("Stripe-Signature").isEmpty();
    if (hasSignature) {
        refuse(request.body, arrival);
    }
    const int withoutSecret = hasSignature ? answers.noSecret : answers.noSecretUnsigned;
    return HttpReply::withJson(hasSecret ? answers.badSignature : withoutSecret, {{"error", "rejected"}});
}

} // namespace readerdesk::sandbox
