#include "models/workflows/pipeline/check_health.h"

#include "models/store/source/pipeline_reads.h"
#include "models/workflows/pipeline/event_scan.h"
#include "models/workflows/pipeline/trace_events.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {
namespace {

Probe probeEndpoint(Context& context, const Endpoint& endpoint) {
    const QUrl url(endpoint.url);
    if (url.scheme() != u"https" && url.scheme() != u"http") {
        return {.problem = Tr::tr("it has no http address")};
    }
    const net::HttpResponse response =
        context.stripe().client().transport().exchange({.url = url,
                                                        .headers = {{"Content-Type", "application/json"}},
                                                        .body = "{}",
                                                        .timeout = context.configuration().stripe.timeout},
                                                       context.stop());
    // Qt's messages quote the address, which can hold a token.
    return {response.status, QString(response.problem).replace(endpoint.url, url.host())};
}

Audit auditLastHour(Context& context, const Endpoint& endpoint) {
    const Audit hour{.range = rangeEndingAt(context.now(), 1h), .now = context.now(), .endpoint = endpoint};
    QHash<QString, EventDigest> listed;
    scanEvents(context, {hour.range}, [&](const store::IndexedEvents& read) {
        for (const EventDigest& event : read.events) {
            listed.insert(event.id, event);
        }
    });
    return auditEvents(hour, listed.values(), gatherReceipts(context, listed.keys()), context.vocabulary());
}

} // namespace

Health checkHealth(Context& context) {
    context.report({Tr::tr("Reading the endpoint's settings")});
    HealthFacts facts{.lastHour = auditLastHour(context, requireOurAccount(context))};
    context.report({Tr::tr("Counting billing's rows")});
    facts.counts = store::readPipelineCounts(context.store(), context.now());
    context.report({Tr::tr("Probing the endpoint")});
    facts.probe = probeEndpoint(context, facts.lastHour.endpoint);
    return assessHealth(facts, context.vocabulary());
}

} // namespace readerdesk::workflows
