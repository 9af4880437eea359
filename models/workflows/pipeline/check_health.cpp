#include "models/workflows/pipeline/check_health.h"

#include "models/core/parallel.h"
#include "models/domain/pipeline/last_hour.h"
#include "models/store/source/health_reads.h"
#include "models/stripe/trouble.h"
#include "models/wording/pipeline/sight_text.h"
#include "models/workflows/pipeline/compare_events.h"
#include "models/workflows/pipeline/event_scan.h"
#include "models/workflows/pipeline/parked.h"
#include "models/workflows/pipeline/survey_prices.h"
#include "models/workflows/session/guards.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

void readEndpoint(Context& context, HealthFacts& facts) {
    try {
        facts.endpoint = requireOurAccount(context);
    } catch (const Failure& failure) {
        if (!failure.isAnyOf({FailureCode::StripeUnavailable, FailureCode::StripePermission})) {
            throw;
        }
        facts.stripeTrouble = failure.message;
    }
}

/// How far the database's clock is ahead of Stripe's.
std::optional<Duration> databaseOffset(Context& context, const Endpoint& endpoint) {
    std::optional<Duration> offset;
    stripe::troubleOf([&] {
        const std::optional<stripe::Reply> reply = context.stripe().retrieve("webhook_endpoints", endpoint.id);
        if (reply && reply->beganAt) {
            offset = context.now() - *reply->beganAt;
        }
    });
    return offset;
}

void probeEndpoint(Context& context, HealthFacts& facts) {
    const QUrl url(facts.endpoint->url);
    if (url.scheme() != u"https" && url.scheme() != u"http") {
        facts.probe = {.problem = Tr::tr("it has no http address")};
        return;
    }
    const net::HttpResponse response =
        context.stripe().client().transport().exchange({.url = url,
                                                        .headers = {{"Content-Type", "application/json"}},
                                                        .body = "{}",
                                                        .timeout = context.configuration().stripe.timeout},
                                                       context.stop());
    // Qt's messages quote the address, which can hold a token.
    facts.probe = {response.status, QString(response.problem).replace(facts.endpoint->url, url.host())};
    if (const MaybeInstant date = response.date(); date && facts.clocks.database) {
        facts.clocks.endpoint = *date - context.now() + *facts.clocks.database;
    }
}

void readLastHour(Context& context, HealthFacts& facts) {
    Audit audit = beginAudit(context, rangeEndingAt(context.now(), 1h), *facts.endpoint);
    QHash<QString, EventDigest> listed;
    scanEvents(context, {audit.range}, [&](const store::IndexedEvents& read) {
        for (const EventDigest& event : read.events) {
            listed.insert(event.id, event);
        }
    });
    const QList<EventDigest> events = listed.values();
    compareEvents(context, audit, events);
    QList<TracedEvent> arrived = hasFullLog(facts.site) ? QList<TracedEvent>() : settledArrivals(audit, events);
    traceListed(context, audit, arrived, events);
    facts.lastHour = hourOf(audit, arrived);
}

void readAtStripe(Context& context, HealthFacts& facts) {
    facts.clocks.database = databaseOffset(context, *facts.endpoint);
    context.report({Tr::tr("Probing the endpoint")});
    probeEndpoint(context, facts);
    facts.stripeTrouble = stripe::troubleOf([&] { readLastHour(context, facts); });
    if (hasPlansToCheck(facts.site)) {
        context.report({Tr::tr("Looking for prices with no plan")});
        facts.prices = surveyPrices(context);
    }
}

/// A log of unfinished events also holds what is merely waiting, and attempts that were made up for.
OutcomeCounts parkedSince(Context& context, Instant since) {
    OutcomeCounts counts;
    readParkedQueue(context, {}, [&](const TracedEvent& row, const ParkedGroup&) {
        if (row.receipt->lastTriedAt() >= since) {
            ++(row.receipt->outcome == Outcome::Failed ? counts.failed : counts.unprocessed);
        }
    });
    return counts;
}

} // namespace

Health checkHealth(Context& context) {
    HealthFacts facts{.site = context.vocabulary(),
                      .ruleIsAssumed =
                          !context.installation().ruleIsStored && context.configuration().access.isEmpty()};
    context.report({Tr::tr("Reading the endpoint's settings")});
    readEndpoint(context, facts);
    // Without the endpoint nothing shows that the key is of our account, so Stripe is asked no more.
    if (facts.endpoint) {
        readAtStripe(context, facts);
    } else if (hasPlansToCheck(facts.site)) {
        facts.prices = surveyPricesWithoutStripe(context, facts.stripeTrouble);
    }
    context.report({Tr::tr("Counting the site's rows")});
    facts.now = context.now();
    facts.counts = store::readPipelineCounts(context.store(), facts.now);
    if (facts.counts.lastAccount != stripe::accountsOf(context.configuration().stripe).connected) {
        facts.otherAccount = facts.counts.lastAccount;
    }
    if (facts.site.traits.log == EventLog::Unfinished) {
        facts.counts.lastDay = parkedSince(context, facts.now - 24h);
    }
    facts.lastPing = lastPing(context);
    facts.runs = store::readRunCover(context.store(), context.installation());

    Health health = assessHealth(facts);
    spdlog::info("health: {}, {} problems, {} not checked", codeOf(health.state).toStdString(),
                 health.count(CheckResult::Problem), health.count(CheckResult::NotChecked));
    return health;
}

Health checkDelivery(Context& context) {
    HealthFacts facts{.site = context.vocabulary()};
    readEndpoint(context, facts);
    if (facts.endpoint) {
        facts.probe = Probe();
        facts.stripeTrouble = stripe::troubleOf([&] { readLastHour(context, facts); });
        if (facts.mostAreMissing()) {
            probeEndpoint(context, facts);
        }
    }
    facts.now = context.now();
    facts.counts = store::readPipelineCounts(context.store(), facts.now);
    Health health = assessHealth(facts);
    health.checks.clear();
    return health;
}

std::optional<Ping> lastPing(Context& context) {
    return store::readLastPing(context.store(), context.now());
}

std::optional<Ping> awaitPing(Context& context, const std::optional<Ping>& known, Duration patience) {
    if (!hasFullLog(context.vocabulary())) {
        throw wrongUsage(noPingWatchText(context.vocabulary()));
    }
    context.report({Tr::tr("Watching for a ping: send the endpoint one from Stripe")});
    const Instant deadline = context.now() + patience;
    for (;;) {
        const Instant began = context.now();
        std::optional<Ping> ping = lastPing(context);
        if (ping && known && ping->eventId == known->eventId) {
            ping.reset();
        }
        const Instant ended = context.now();
        if ((ping && ping->outcome != Outcome::Unprocessed) || ended >= deadline) {
            spdlog::info("health: watched for a ping: {}", ping ? codeOf(ping->outcome).toStdString() : "none came");
            return ping;
        }
        // Where the read is slow for want of an index, the database rests for longer.
        sleepFor(std::min<Duration>(500ms + 4 * (ended - began), deadline - ended), context.stop());
    }
}

} // namespace readerdesk::workflows
