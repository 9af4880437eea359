#include "models/workflows/session/endpoints.h"

namespace readerdesk::workflows {

Endpoints withOtherEndpoints(Context& context, const Endpoint& ours) {
    if (hasFullLog(context.vocabulary())) {
        return {ours};
    }
    QList<Endpoint> others;
    context.stripe().forEachPage("/v1/webhook_endpoints", {}, [&](const stripe::Page& page) {
        std::ranges::transform(page.objects, std::back_inserter(others), Endpoint::fromJson);
        return true;
    });
    others.removeIf([&](const Endpoint& each) { return each.id == ours.id; });
    return {ours, others};
}

} // namespace readerdesk::workflows
