#pragma once

#include "app/sandbox/http/message.h"

#include <deque>
#include <functional>
#include <limits>
#include <optional>

namespace readerdesk::sandbox {

inline constexpr int always = std::numeric_limits<int>::max();

/// Something that goes wrong with requests under `path`: `times` times, once `after` of them have passed.
struct Fault {
    enum Kind {
        // The request has no effect.
        Status,   ///< Stripe's error with `status`.
        HtmlPage, ///< A proxy's page with `status`.
        Redirect, ///< A 307 to `location`, or else to /redirected on the simulator.
        // The request has its effect, and the reply suffers.
        Latency,   ///< Comes after `delay`. Other requests go on meanwhile.
        Hang,      ///< Never comes.
        HalfReply, ///< The connection closes in the middle of the body.
        Drop,      ///< The connection closes with no reply.
        SamePage,  ///< A list ignores its cursor and always has more.
    };

    Kind kind = Status;
    QString path = "/";
    int status = 500;
    std::chrono::milliseconds delay{};
    int times = always;
    int after = 0;
    QString location;
    std::optional<bool> shouldRetry; ///< Sent as Stripe-Should-Retry.
};

/// Requests a second. The defaults are those of Stripe's live mode.
struct RateLimits {
    int total = 100;
    int perEndpoint = 25;
    int search = 20;
};

/// What stands between a request and its honest answer: the injected faults and the rate limits.
class Interference {
public:
    using Answer = std::function<HttpReply(const HttpRequest&)>;

    void add(const Fault& fault) { m_faults.append({fault}); }
    void clear() { m_faults.clear(); }
    void setRateLimits(std::optional<RateLimits> limits) { m_limits = limits; }
    HttpReply apply(const HttpRequest& request, const Answer& answer);

private:
    struct Armed {
        Fault fault;
        qint64 seen = 0;
    };

    bool admits(const HttpRequest& request);

    QList<Armed> m_faults;
    std::optional<RateLimits> m_limits;
    std::deque<std::pair<std::chrono::steady_clock::time_point, QString>> m_lastSecond;
};

} // namespace readerdesk::sandbox
