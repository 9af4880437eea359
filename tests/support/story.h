#pragma once

#include "models/domain/reader/verdict.h"
#include "models/domain/timeline/timeline.h"

namespace readerdesk::testing {

/// One reader's facts, written by hand. Days count from noon UTC on 1 January 2026, and a period has 30.
struct Story {
    Story();

    static Instant day(int number) { return fromUnix(1'767'268'800) + std::chrono::days(number); }
    /// sub_1, on the plan Digital for $9.00, in the period that starts on `startDay`.
    static QJsonObject subscription(int startDay, const QJsonObject& fields = {});
    static StripeEvent event(const QString& id, const QString& type, Instant at, const QJsonObject& object,
                             const QJsonObject& previous = {});
    static StripeEvent creation() {
        return event("evt_start", "customer.subscription.created", day(0), subscription(0));
    }
    /// On day 30.
    static StripeEvent renewal();

    /// Stores a row, and does no more.
    void receive(const StripeEvent& event, Outcome outcome, const QString& reason = {}, Duration delay = 2s);
    /// Stores a handled row, writes the subscription and emits the outbox row, as billing does.
    void apply(const StripeEvent& event, Duration delay = 2s);
    /// What Stripe says now.
    void verify(const QList<QJsonObject>& subscriptions, const QList<StripeEvent>& lost = {});

    Timeline timeline() const { return buildTimeline(facts); }
    Verdict verdict() const { return judge(facts, timeline()); }
    /// Throws if there is none.
    TimelineEntry entry(const QString& key) const;

    ReaderFacts facts; ///< On day 32, where access ends with the period
};

} // namespace readerdesk::testing
