#include "app/sandbox/stripe/faults.h"

#include "app/sandbox/stripe/objects.h"
#include "app/sandbox/stripe/refusal.h"

namespace readerdesk::sandbox {
namespace {

HttpReply injectedError(int status) {
    if (status == 429) {
        return Refusal(status, "Too many requests hit the API too quickly.", "rate_limit").reply;
    }
    if (status == 403) {
        return Refusal(status, "The provided key does not have the required permissions for this endpoint.").reply;
    }
    return Refusal(status, "The simulator was told to fail this request.").reply;
}

HttpReply repeatFirstPage(HttpRequest request, const Interference::Answer& answer) {
    request.parameters.removeIf(
        [](const auto& each) { return each.first == "starting_after" || each.first == "page"; });
    const HttpReply reply = answer(request);
    QJsonObject list = reply.json();
    if (list.contains("next_page")) {
        list["next_page"] = "again";
    }
    return list.contains("has_more") ? HttpReply::withJson(200, merged(list, {{"has_more", true}})) : reply;
}

HttpReply faultyReply(const Fault& fault, const HttpRequest& request, const Interference::Answer& answer) {
    const auto answerIn = [&](HttpReply::Manner manner) {
        HttpReply reply = answer(request);
        reply.manner = manner;
        return reply;
    };
    switch (fault.kind) {
    case Fault::Status: return injectedError(fault.status);
    case Fault::HtmlPage:
        return {fault.status, {{"Content-Type", "text/html"}}, "<html><body><h1>Gateway trouble</h1></body></html>"};
    case Fault::Redirect: return {307, {{"Location", fault.location.isEmpty() ? "/redirected" : fault.location}}};
    case Fault::Hang: return answerIn(HttpReply::Manner::Hang);
    case Fault::HalfReply: return answerIn(HttpReply::Manner::Half);
    case Fault::Drop: return answerIn(HttpReply::Manner::Drop);
    case Fault::SamePage: return repeatFirstPage(request, answer);
    case Fault::Latency: break;
    }
    return answer(request);
}

} // namespace

HttpReply Interference::apply(const HttpRequest& request, const Answer& answer) {
    // Delays add up; of the other faults the first one injected wins.
    Fault chosen{.kind = Fault::Latency};
    std::chrono::milliseconds delay{};
    for (auto& [fault, seen] : m_faults) {
        if (!request.path.startsWith(fault.path)) {
            continue;
        }
        ++seen;
        if (seen > fault.after && seen - fault.after <= fault.times) {
            delay += fault.delay;
            chosen = chosen.kind == Fault::Latency ? fault : chosen;
        }
    }
    HttpReply reply = admits(request) ? faultyReply(chosen, request, answer) : injectedError(429);
    reply.delay = delay;
    if (chosen.shouldRetry) {
        reply.headers["Stripe-Should-Retry"] = *chosen.shouldRetry ? "true" : "false";
    }
    return reply;
}

bool Interference::admits(const HttpRequest& request) {
    if (!m_limits) {
        return true;
    }
    const auto now = std::chrono::steady_clock::now();
    std::erase_if(m_lastSecond, [&](const auto& each) { return now - each.first >= std::chrono::seconds(1); });
    const bool searching = request.path.endsWith("/search");
    const QString endpoint =
        searching ? "search" : request.path.section('/', 0, 2) + QString::number(request.path.count('/'));
    const auto used = std::ranges::count_if(m_lastSecond, [&](const auto& each) { return each.second == endpoint; });
    if (std::ssize(m_lastSecond) >= m_limits->total || used >= (searching ? m_limits->search : m_limits->perEndpoint)) {
        return false;
    }
    m_lastSecond.emplace_back(now, endpoint);
    return true;
}

} // namespace readerdesk::sandbox
