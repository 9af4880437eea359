#pragma once

#include "models/core/names.h"
#include "models/domain/source/rows.h"

namespace readerdesk {

/// When a subscription gives access. A profile that carries no rule has these defaults.
struct AccessRule {
    QStringList statuses = {"trialing", "active", "past_due", "unpaid"};
    bool untilPeriodEnd = false;
    std::chrono::minutes grace{0};

    bool operator==(const AccessRule&) const = default;
    /// When access ends by itself, if it does.
    MaybeInstant expiry(MaybeInstant periodEnd) const;
    bool grants(const QString& status, MaybeInstant periodEnd, Instant now) const;
    bool grants(const SubscriptionState& state, Instant now) const;
    /// The site's own answer, where the row has one.
    bool grants(const SubscriptionRow& row, Instant now) const;
    bool grantsAny(const QList<SubscriptionRow>& rows, Instant now) const;
};

enum class ChangeKind { Revoke, Grant, Extend, Correct };

constexpr Name nameOf(ChangeKind value) {
    using enum ChangeKind;
    switch (value) {
    case Revoke: return {"revoke"};
    case Grant: return {"grant"};
    case Extend: return {"extend"};
    case Correct: return {"correct"};
    }
    return {};
}

enum class Field { Status, Plan, PeriodStart, PeriodEnd, CancelAtPeriodEnd, CanceledAt };

constexpr Name nameOf(Field value) {
    using enum Field;
    switch (value) {
    case Status: return {"status"};
    case Plan: return {"plan"};
    case PeriodStart: return {"period_start"};
    case PeriodEnd: return {"period_end"};
    case CancelAtPeriodEnd: return {"cancel_at_period_end"};
    case CanceledAt: return {"canceled_at"};
    }
    return {};
}

QList<Field> differingFields(const SubscriptionState& left, const SubscriptionState& right);

} // namespace readerdesk
