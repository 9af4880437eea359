#pragma once

#include "models/domain/pipeline/audit.h"

namespace readerdesk {

/// What the endpoint answered to an unsigned request.
struct Probe {
    int status = 0; ///< 0 when no answer came
    QString problem;
};

struct OutcomeCounts {
    qint64 handled = 0;
    qint64 ignored = 0;
    qint64 failed = 0;
    qint64 unprocessed = 0;

    qint64 total() const { return handled + ignored + failed + unprocessed; }
};

/// What billing's tables say of the pipeline.
struct PipelineCounts {
    qint64 arrivals = 0; ///< In the last hour
    qint64 actedOn = 0;  ///< Those of types that billing acts on
    qint64 noEffect = 0; ///< Those of them that had no effect
    MaybeInstant lastArrival;
    QString lastApiVersion;
    OutcomeCounts lastDay;
    qint64 outboxRows = 0;           ///< In the last day
    qint64 handledWithoutOutbox = 0; ///< In the last day, of types that billing acts on
    MaybeInstant lastOutboxRow;
    qint64 liveSubscriptions = 0;
    qint64 nullPeriods = 0; ///< Live subscriptions stored without a period end
};

struct HealthFacts {
    Audit lastHour; ///< With the endpoint and the clock
    Probe probe;
    PipelineCounts counts;
};

enum class HealthState { NotDelivering, Unconfigured, Refusing, NotActing, Quiet, Healthy };

struct HealthCheck {
    QString name; ///< A code
    QString title;
    Tone tone = Tone::Good;
    QString text;
};

struct Health {
    HealthFacts facts;
    HealthState state = HealthState::Healthy;
    QString evidence;  ///< What was seen that decides the state
    QString inference; ///< What was concluded and not seen. Empty if nothing
    QList<HealthCheck> checks;
    QStringList steps; ///< The runbook's, in order

    bool needsAttention() const { return state < HealthState::Quiet; }
};

Health assessHealth(const HealthFacts& facts, const Vocabulary& vocabulary);

QString codeOf(HealthState state);
QString healthTitle(const Health& health);
Tone healthTone(const Health& health);

} // namespace readerdesk
