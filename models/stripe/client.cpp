#include "models/stripe/client.h"

#include "models/core/parallel.h"
#include "models/core/text.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <spdlog/spdlog.h>

namespace readerdesk::stripe {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto retryPeriod = 17s;
/// How many times longer a patient budget waits: by default 80 seconds an attempt, as Stripe's own libraries do.
constexpr int patienceFactor = 10;
constexpr auto firstBackoff = 250ms;
constexpr int maxAttempts = 5;
constexpr int maxRateLimitedAttempts = 8;
/// A little over a second, so that jitter on the way cannot bunch requests past the limit.
constexpr auto paceWindow = 1100ms;

QByteArray formEncoded(const Form& form) {
    QByteArrayList pairs;
    for (const auto& [name, value] : form) {
        pairs.append(QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value));
    }
    return pairs.join('&');
}

MaybeInstant beginningOf(const net::HttpResponse& response) {
    const MaybeInstant date = response.date();
    return date ? MaybeInstant(fromUnix(toUnix(*date - response.took))) : std::nullopt;
}

/// What one attempt came to.
struct Attempt {
    net::HttpResponse response;
    QJsonObject body = QJsonDocument::fromJson(response.body).object();

    QJsonObject error() const { return body["error"].toObject(); }
    bool succeeded() const { return response.status == 200 && (body.contains(u"object") || body.contains(u"id")); }
    bool rateLimited() const { return response.status == 429 || error().value("code") == QJsonValue("rate_limit"); }

    bool worthRetrying() const {
        if (const QByteArray advice = response.headers["stripe-should-retry"]; !advice.isEmpty()) {
            return advice == "true";
        }
        const int status = response.status;
        return status == 0 ? response.retryable : rateLimited() || status == 200 || status == 409 || status >= 500;
    }

    /// Stripe's own words. They can quote the key.
    QString said() const { return withoutKeys(error().value("message").toString().left(500)); }

    Failure failure() const {
        const int status = response.status;
        if (status == 0) {
            return Failure(
                FailureCode::StripeUnavailable,
                Tr::tr("Stripe could not be reached (%1). Check the network, and try again.").arg(response.problem));
        }
        if (status == 401) {
            return Failure(FailureCode::BadStripeKey,
                           Tr::tr("Stripe does not accept the API key. Enter a current one in the "
                                  "connection settings, or set STRIPE_API_KEY."));
        }
        if (rateLimited()) {
            return Failure(FailureCode::StripeUnavailable,
                           Tr::tr("Stripe is limiting requests from this account. Try again in a minute."));
        }
        if (status >= 500) {
            return Failure(FailureCode::StripeUnavailable,
                           Tr::tr("Stripe is failing (status %1). Try again in a few minutes.").arg(status));
        }
        if (error().isEmpty()) {
            return Failure(FailureCode::StripeUnavailable,
                           Tr::tr("The answer (status %1) was not from Stripe's API. Check "
                                  "[stripe] api_base, and any proxy on the way.")
                               .arg(status));
        }
        if (error().value("code") == QJsonValue("account_invalid")) {
            return Failure(FailureCode::WrongAccount,
                           Tr::tr("The Stripe key cannot act for that account. Check [stripe] account, and that the "
                                  "account is still connected. Stripe says: %1")
                               .arg(said()));
        }
        if (status == 403) {
            return Failure(
                FailureCode::StripePermission,
                Tr::tr("The Stripe key lacks a permission. Add it in Stripe's dashboard. Stripe says: %1").arg(said()));
        }
        const bool missing = error().value("code") == QJsonValue("resource_missing");
        return Failure(missing ? FailureCode::StripeNotFound : FailureCode::StripeRefused,
                       Tr::tr("Stripe refused: %1").arg(said()));
    }
};

Duration backoffBefore(int attempt) {
    const Duration full = std::min<Duration>(firstBackoff * (1 << (attempt - 1)), 4s);
    return std::chrono::duration_cast<Duration>(full * (0.5 + QRandomGenerator::global()->bounded(0.5)));
}

} // namespace

Failure noKey() {
    return Failure(FailureCode::NoStripeKey,
                   Tr::tr("There is no Stripe key. Enter one in the connection settings, or set STRIPE_API_KEY."));
}

bool isStripeTrouble(const Failure& failure) {
    using enum FailureCode;
    return failure.isAnyOf({NoStripeKey, BadStripeKey, StripePermission, StripeNotFound, StripeRefused,
                            StripeUnavailable, RequestBudget, WrongMode, WrongAccount, NoSuchEndpoint,
                            AmbiguousEndpoint});
}

std::optional<bool> Client::isLive() const {
    return keyIsLive(m_settings.key);
}

std::optional<QString> Client::account() const {
    const std::scoped_lock lock(m_accountMutex);
    return m_settings.account.isEmpty() ? m_ownAccount : accountsOf(m_settings).ofCustomers();
}

void Client::noteOwnAccount(const QString& id) {
    const std::scoped_lock lock(m_accountMutex);
    m_ownAccount = id;
}

net::HttpRequest Client::prepare(const Request& request) const {
    const bool posts = !request.idempotencyKey.isEmpty();
    const QString key = posts && !m_settings.resendKey.isEmpty() ? m_settings.resendKey : m_settings.key;
    Accounts accounts = accountsOf(m_settings);
    // A platform's endpoints are its own, and so is a resend to one.
    if (posts || request.path.startsWith(u"/v1/webhook_endpoints")) {
        accounts.connected.clear();
    }
    const auto credentials = credentialHeaders(key, accounts);
    QUrl url(m_settings.apiBase);
    if (!net::isSafeForSecrets(url)) {
        throw Failure(FailureCode::BadConfiguration,
                      Tr::tr("[stripe] api_base must start with https://, or be on loopback."));
    }
    url.setPath(url.path().remove(QRegularExpression("/+$")) + request.path, QUrl::StrictMode);
    net::HttpRequest http{
        .url = url, .headers = {{"Stripe-Version", pinnedVersion}, {"User-Agent", "Readerdesk/" READERDESK_VERSION}}};
    http.headers.insert(credentials);
    if (posts) {
        http.headers["Idempotency-Key"] = request.idempotencyKey.toLatin1();
        http.headers["Content-Type"] = "application/x-www-form-urlencoded";
        http.body = formEncoded(request.form);
    } else if (!request.form.isEmpty()) {
        http.url.setQuery(QString::fromLatin1(formEncoded(request.form)), QUrl::StrictMode);
    }
    return http;
}

void Client::awaitTurn(const std::stop_token& stop) {
    Clock::time_point turn = Clock::now();
    {
        const std::scoped_lock lock(m_paceMutex);
        if (m_recentTurns.size() >= m_settings.requestsPerSecond) {
            turn = std::max(turn, m_recentTurns.takeFirst() + paceWindow);
        }
        m_recentTurns.append(turn);
    }
    sleepFor(std::chrono::ceil<Duration>(turn - Clock::now()), stop);
}

Reply Client::send(const Request& request, Budget& budget, const std::stop_token& stop) {
    net::HttpRequest http = prepare(request);
    const int patience = budget.patient ? patienceFactor : 1;
    const Clock::time_point deadline = std::min(Clock::now() + patience * retryPeriod, budget.deadline.load());
    std::optional<Failure> lastFailure;
    for (int number = 1;; ++number) {
        if (Clock::now() >= deadline) {
            throw lastFailure.value_or(Failure(FailureCode::StripeUnavailable,
                                               Tr::tr("Stripe is answering too slowly. Try again in a few minutes.")));
        }
        if (budget.used++ >= budget.limit) {
            --budget.used;
            throw lastFailure.value_or(
                Failure(FailureCode::RequestBudget,
                        Tr::tr("Checking this would take more than %1 requests to Stripe.").arg(budget.limit.load())));
        }
        awaitTurn(stop);
        http.timeout = std::clamp(std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()), 1ms,
                                  patience * m_settings.timeout);
        const Attempt attempt{m_transport.exchange(http, stop)};
        if (attempt.succeeded()) {
            return {attempt.body, beginningOf(attempt.response)};
        }
        // The rest of the path can be text that a user typed. Stripe's request id leads to it.
        spdlog::info("stripe: {} gave {} ({})", request.path.section('/', 0, 2).toStdString(), attempt.response.status,
                     attempt.response.headers["request-id"].left(64).toStdString());
        lastFailure = attempt.failure();
        // Whatever form the key has.
        lastFailure->message.replace(QString::fromLatin1(http.headers["Authorization"].mid(7)), Tr::tr("[the key]"));
        const Duration pause = backoffBefore(number);
        if (!attempt.worthRetrying() || number >= (attempt.rateLimited() ? maxRateLimitedAttempts : maxAttempts) ||
            Clock::now() + pause >= deadline) {
            throw Failure(*lastFailure);
        }
        sleepFor(pause, stop);
    }
}

} // namespace readerdesk::stripe
