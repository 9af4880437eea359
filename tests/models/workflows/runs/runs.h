#pragma once

#include "models/workflows/runs/reconcile_many.h"
#include "models/workflows/runs/run_review.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {

constexpr Brakes usualBrakes{25, 500};

inline workflows::RunReport runOver(Publisher& world, RunScope scope, Brakes brakes = usualBrakes) {
    return workflows::applyRun(world.as(Role::Engineer), {scope, brakes}, approved);
}

inline workflows::RunReport previewOver(Publisher& world, RunScope scope, Role role = Role::None) {
    return workflows::previewRun(world.as(role), {scope, usualBrakes});
}

/// "extend, held:unknown_plan, failed:wrong_mode", sorted.
inline QString outline(const workflows::RunReport& report) {
    QStringList parts;
    for (const Repair& repair : report.changes) {
        parts.append(codeOf(repair.change.kind));
    }
    for (const HeldItem& item : report.held) {
        parts.append("held:" + item.reasonCode);
    }
    if (report.failure) {
        parts.append("failed:" + codeOf(report.failure->code));
    }
    parts.sort();
    return parts.join(", ");
}

/// A new reader's subscription, whose cancellation of yesterday billing never heard of.
inline sandbox::Subscription canceledUnheard(sandbox::World& world) {
    const sandbox::Subscription subscription = world.subscribe(world.reader(), 20 * day);
    world.cancel(subscription, day, Fate::Lost);
    return subscription;
}

/// Runs `step` once, when Stripe has worked out its answer to the first request for `path`.
inline void onFirstRequest(sandbox::World& world, const QString& path, const std::function<void()>& step) {
    world.stripe().onRequest([path, step, done = std::make_shared<bool>()](const sandbox::HttpRequest& request) {
        if (request.path == path && !std::exchange(*done, true)) {
            step();
        }
    });
}

} // namespace readerdesk::testing
