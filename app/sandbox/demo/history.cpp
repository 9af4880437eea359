#include "app/sandbox/demo/demo.h"

// What the team did before the demo begins. The program writes the notes and escalations, which are then backdated.
namespace readerdesk::sandbox {
namespace {

/// Real runs would mend the readers whom the demo is about. The last is recent enough for a courtesy to be allowed.
void recordNightlyRuns(World& world) {
    constexpr int nights = 7;
    const qsizetype checked = world.stripe().objects("subscription").size();
    for (int night = 0; night < nights; ++night) {
        world.db().run(R"(
            with run as (insert into readerdesk.actions (at, kind, subject, actor, reason)
                         values ($1, 'run', 'all', 'demo_timer', 'Nightly run') returning id, at),
                 result as (insert into readerdesk.action_results (action_id, at, result)
                            select id, at + interval '4 seconds', 'complete' from run)
            insert into readerdesk.reconciliation_runs (action_id, scope, started_at, finished_at, complete, checked, requests)
            select id, 'all', at, at + interval '4 seconds', true, $2::integer, 2 + $2::integer / 100 from run)",
                       {world.at(42 * hour + night * day), checked - 6 - qsizetype{3} * night});
    }
}

} // namespace

void playHistory(World& world, Demo& demo, const QString& program, const QString& config) {
    const auto write = [&](Ago ago, const QString& role, QStringList arguments) {
        const QString text = arguments.last();
        if (arguments.first() == "escalate") {
            arguments.insert(arguments.size() - 1, "--yes");
            arguments.insert(arguments.size() - 1, "--reason");
        }
        runOrThrow(world, config, program, arguments << "--env" << role);
        world.db().run("set session_replication_role = replica");
        world.db().run("update readerdesk.actions set at = $1 where reason = $2", {world.at(ago), text});
        world.db().run("reset session_replication_role");
    };
    const auto lostSignUp = [&](const QString& email, const QString& story, Ago ago) {
        demo.cases.append({email, {}, story});
        const Subscription subscription = world.subscribe(world.reader(email), ago, {.fate = Fate::Lost});
        world.invoice(subscription, ago - second);
        return subscription.created;
    };
    recordNightlyRuns(world);

    const QString settled = "settled@example.test";
    const Event mended = lostSignUp(settled, "Was escalated, and the engineer left an outcome", 31 * hour);
    write(29 * hour, "support", {"escalate", settled, "Ticket 4790: paid this morning and still sees the paywall"});
    world.deliver(mended, 28 * hour);
    write(27 * hour, "engineer",
          {"escalate", settled, "--close", "The sign-up event has arrived now. Ask them to sign in again."});

    const QString fixed = "fixed.meanwhile@example.test";
    const Event late = lostSignUp(fixed, "Still escalated, although the event has come since", 6 * hour);
    write(5 * hour, "support", {"escalate", fixed, "Ticket 4812: has a receipt and no access"});
    world.deliver(late, 2 * hour);

    const QString twice = "second.customer@example.test";
    write(21 * hour, "support", {"note", twice, "Says they paid from a work laptop, without signing in first."});
    write(20 * hour, "support", {"escalate", twice, "Ticket 4803: the receipt is theirs. Please link the customer."});

    const QString stranger = "no.account@example.test";
    demo.cases.append({stranger, {}, "Pays at Stripe with no account, and waits for an engineer"});
    world.invoice(world.subscribe({.stripeId = world.stripeCustomer(stranger)}, 2 * hour), 2 * hour - second);
    write(50 * minute, "support", {"escalate", stranger, "Ticket 4819: paid, and the sign-up email never came"});

    write(3 * hour, "support",
          {"note", "lost.renewal@example.test", "Ticket 4815: rang this morning. Promised an answer by tonight."});
}

} // namespace readerdesk::sandbox
