#pragma once

#include "models/domain/pipeline/unplanned_prices.h"

// What the health check saw. An empty optional is something that it could not see.
namespace readerdesk {

/// The endpoint's answer to an unsigned request.
struct Probe {
    enum class Reading {
        NoAnswer,
        Usual,     ///< As the site answers while all is well
        Plausible, ///< The profile names no answer, and this is a common way to refuse
        NoSecret,
        Unexpected,
    };

    int status = 0; ///< 0 when no answer came
    QString problem;

    Reading readBy(const Traits& traits) const;
};

/// Stripe's events of the last hour against the site's rows.
struct HourOfEvents {
    qint64 recorded = 0;
    qint64 missing = 0;
    qint64 inFlight = 0;
    qint64 notSubscribed = 0;
    qint64 missingUnsent = 0;    ///< Of the missing, those of a type that the endpoint lacks
    qint64 missingDelivered = 0; ///< Of the missing, those that Stripe counts as delivered
    MaybeInstant lastMiss;
    qint64 unlogged = 0;
    qint64 unjudged = 0; ///< As an Audit's
    qint64 compared = 0; ///< Without a full log: readers' subscription events that arrived, set against their rows
    qint64 lackingEffect = 0;
    QString apiVersion; ///< Of the latest of those

    qint64 forUs() const { return recorded + missing + inFlight + unlogged; }
    /// Those that the site has, or that Stripe or its rows say it got.
    qint64 arrived() const { return recorded + unlogged - unjudged; }
    bool mostAreMissing() const { return missing > arrived(); }
};

struct OutcomeCounts {
    qint64 handled = 0;
    qint64 ignored = 0;
    qint64 failed = 0;
    qint64 unprocessed = 0;

    qint64 total() const { return handled + ignored + failed + unprocessed; }
};

/// What the site's tables say of the pipeline.
struct PipelineCounts {
    qint64 arrivals = 0; ///< In the last hour
    qint64 actedOn = 0;  ///< Those of types that the site acts on
    qint64 noEffect = 0; ///< Those of them that had no effect
    MaybeInstant lastArrival;
    QString lastApiVersion;
    QString lastAccount; ///< The connected account of a recent subscription event
    OutcomeCounts lastDay;
    qint64 outboxRows = 0;           ///< In the last day
    qint64 handledWithoutOutbox = 0; ///< In the last day, of types that the site acts on
    MaybeInstant lastOutboxRow;
    qint64 liveSubscriptions = 0;
    qint64 nullPeriods = 0; ///< Live subscriptions stored without a period end
};

/// The site's row for an event that only tests the connection.
struct Ping {
    /// How far back one is looked for.
    static constexpr auto memory = std::chrono::days(30);

    QString eventId;
    Instant receivedAt;
    Outcome outcome = Outcome::Unprocessed;
    QString reason;

    bool wentThrough() const { return outcome == Outcome::Handled || outcome == Outcome::Ignored; }
};

/// How far each clock is ahead of Stripe's, to within a few seconds.
struct ClockOffsets {
    std::optional<Duration> endpoint; ///< Of whatever answered the probe, which may be a proxy
    std::optional<Duration> database;
};

/// What our ledger says of reconciliation.
struct RunCover {
    qint64 links = 0;
    MaybeInstant lastRun; ///< The last run over many that completed
    qint64 openRepairs = 0;
    qint64 courtesies = 0;
};

struct HealthFacts {
    Instant now;
    std::optional<Endpoint> endpoint;
    std::optional<Probe> probe; ///< There is one whenever there is an endpoint
    std::optional<HourOfEvents> lastHour;
    QString stripeTrouble; ///< Why the endpoint or the last hour is missing
    PipelineCounts counts;
    std::optional<Ping> lastPing; ///< Empty if there has been none
    ClockOffsets clocks;
    PriceSurvey prices;
    std::optional<RunCover> runs;
    Vocabulary site;
    bool ruleIsAssumed = false; ///< Neither the configuration nor setup states an access rule
    QString otherAccount;       ///< The connected account of the latest subscription event, unless it is configured

    bool probeFoundNoSecret() const { return probe && probe->readBy(site.traits) == Probe::Reading::NoSecret; }
    bool probeReachedSite() const;
    /// The last hour's events whose effect can be judged, and those of them that had none: by the log, or by the rows.
    qint64 judged() const;
    qint64 withoutEffect() const;
    bool mostHadNoEffect() const;
    bool mostAreMissing() const { return lastHour && lastHour->mostAreMissing(); }
};

} // namespace readerdesk
