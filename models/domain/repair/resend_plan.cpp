#include "models/domain/repair/resend_plan.h"

#include "models/domain/repair/delivery.h"
#include "models/wording/source/fields.h"
#include "models/wording/timeline/event_text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

using Prospect = ResendItem::Prospect;

void refuseResend(ResendItem& item, const QString& code, const QString& why) {
    item.prospect = Prospect::Refused;
    item.refusal = code;
    item.notes = {why};
}

void doubtResend(ResendItem& item, const QString& why) {
    item.prospect = Prospect::Doubtful;
    item.notes.append(why);
}

void assessReachability(ResendItem& item, const ResendFacts& facts) {
    const StripeEvent& event = item.event;
    if (event.livemode == !facts.endpoint.livemode) {
        refuseResend(item, "wrong_mode", Tr::tr("It belongs to Stripe's other mode, test or live, than our endpoint."));
    } else if (event.created && !canStillBeResent(event, facts.rules.now)) {
        refuseResend(item, "too_old",
                     Tr::tr("It is from %1, and Stripe resends only for 30 days. Reconcile the reader "
                            "instead.")
                         .arg(dayText(*event.created)));
    } else if (!item.atStripe) {
        refuseResend(item, "no_such_event",
                     Tr::tr("Stripe has no such event: it is over 30 days old, of another "
                            "account or mode, or mistyped."));
    } else if (!facts.endpoint.enabled) {
        doubtResend(item, Tr::tr("Our endpoint is disabled at Stripe, so it may not be delivered. Enable it first."));
    } else if (!facts.endpoint.subscribesTo(event.type)) {
        doubtResend(item, Tr::tr("Our endpoint is not subscribed to %1, so it may not be delivered.").arg(event.type));
    }
}

void assessHandling(ResendItem& item, QList<SubscriptionRow>& rows, const Rules& rules) {
    if (!item.arrivalShows()) {
        doubtResend(item, Tr::tr("Billing has it as %1, and does not run a finished row again: expect no change. "
                                 "Reconciling the reader does not depend on the event.")
                              .arg(codeOf(item.row->outcome)));
        return;
    }
    item.notes.append(item.row ? Tr::tr("Billing never finished it, and will run it again.")
                               : Tr::tr("Billing has no row for it, and will run it."));
    const Prediction prediction = predictHandling(item.event, item.billingKnowsReader, rows, rules);
    if (prediction.takesEffect) {
        item.notes.append(prediction.explanation);
    } else {
        doubtResend(item, prediction.explanation);
    }
    if (item.event.pendingWebhooks > 0 && item.event.created > rules.now - deliveryRetryPeriod) {
        item.notes.append(Tr::tr("Stripe may still be retrying it by itself. A resend does not stop that."));
    }
}

/// Subscriptions that the batch leaves with less access than both billing and Stripe give them now.
QStringList harmedSubscriptions(const QList<SubscriptionRow>& before, const QList<SubscriptionRow>& after,
                                const Rules& rules, const SubscriptionReader& atStripeNow) {
    const auto takesAway = [&](const SubscriptionState& from, const SubscriptionState& to) {
        return rules.access.grants(from, rules.now) &&
               classifyChange(from, to, rules.access, rules.catalogue) == ChangeKind::Revoke;
    };
    QStringList harmed;
    for (qsizetype i = 0; i < before.size(); ++i) {
        if (!takesAway(before[i].state, after[i].state)) {
            continue;
        }
        const std::optional<StripeSubscription> current = atStripeNow(before[i].stripeId);
        if (!current || takesAway(stateAtStripe(*current, rules.catalogue), after[i].state)) {
            harmed.append(before[i].stripeId);
        }
    }
    return harmed;
}

/// Subscriptions that the batch gives a live row, although they have ended at Stripe.
QStringList startedAfterTheirEnd(const QList<SubscriptionRow>& newRows, const SubscriptionReader& atStripeNow) {
    QStringList ended;
    for (const SubscriptionRow& row : newRows) {
        if (!row.state.isCanceled() && atStripeNow(row.stripeId).value_or(StripeSubscription{}).hasEnded()) {
            ended.append(row.stripeId);
        }
    }
    return ended;
}

} // namespace

void assessResends(QList<ResendItem>& items, const ResendFacts& facts, const SubscriptionReader& atStripeNow) {
    sortForReplay(items, &ResendItem::event);
    QHash<ReaderId, QList<SubscriptionRow>> rowsAfterwards = facts.rowsByReader;
    for (ResendItem& item : items) {
        item.summary = item.event.type.isEmpty() ? Tr::tr("Unknown event")
                                                 : eventText(item.event, facts.rules.catalogue, Zone::Local);
        assessReachability(item, facts);
        if (item.prospect != Prospect::Refused) {
            assessHandling(item, rowsAfterwards[item.reader.value_or(Reader{}).id], facts.rules);
        }
    }
    QStringList harmed;
    QStringList ended;
    for (const auto& [readerId, after] : rowsAfterwards.asKeyValueRange()) {
        const QList<SubscriptionRow> before = facts.rowsByReader.value(readerId);
        harmed += harmedSubscriptions(before, after, facts.rules, atStripeNow);
        ended += startedAfterTheirEnd(after.mid(before.size()), atStripeNow);
    }
    for (ResendItem& item : items) {
        if (item.prospect == Prospect::Refused || !item.event.changesSubscription()) {
            continue;
        }
        if (ended.contains(item.event.subscriptionId)) {
            refuseResend(item, "already_ended",
                         Tr::tr("%1 has ended at Stripe since, and billing would give access on it. Resend it together "
                                "with the event that ended it, or leave it.")
                             .arg(item.event.subscriptionId));
        } else if (harmed.contains(item.event.subscriptionId)) {
            refuseResend(
                item, "would_remove_access",
                Tr::tr("It holds an older state than Stripe has now, and billing would take access away on it. "
                       "Reconcile the reader instead."));
        }
    }
}

std::optional<ResendOutcome> observeResend(const ResendItem& item, const WebhookRow& rowNow, const QString& outboxType,
                                           const Vocabulary& vocabulary) {
    const bool moved = !item.row || item.row->processedAt != rowNow.processedAt || item.row->outcome != rowNow.outcome;
    if (!moved || rowNow.outcome == Outcome::Unprocessed) {
        return std::nullopt;
    }
    ResendOutcome outcome{.eventId = item.event.id, .reader = item.reader};
    if (rowNow.outcome == Outcome::Failed) {
        outcome.result = ResendResult::Failed;
        outcome.message = Tr::tr("It arrived, and billing failed on it: %1").arg(rowNow.reason);
    } else if (rowNow.outcome == Outcome::Ignored) {
        outcome.result = ResendResult::Ignored;
        outcome.message =
            Tr::tr("It arrived, and billing ignored it. %1").arg(ignoreReasonText(rowNow.reason, vocabulary));
    } else if (outboxType.isEmpty()) {
        outcome.result = ResendResult::Unchanged;
        outcome.message = Tr::tr("It arrived and billing marked it handled, yet emitted nothing.");
    } else {
        outcome.result = ResendResult::Applied;
        outcome.message = Tr::tr("It arrived, and billing emitted %1.").arg(outboxType);
    }
    return outcome;
}

ResendOutcome resendWithoutNews(const ResendItem& item, bool hasRow) {
    ResendOutcome outcome{.eventId = item.event.id, .reader = item.reader, .result = ResendResult::Unchanged};
    if (!hasRow) {
        outcome.result = ResendResult::NotArrived;
        outcome.message = Tr::tr("Stripe accepted the request, and no row has appeared in billing. It may still come; "
                                 "if not, check the pipeline's health.");
    } else if (item.arrivalShows()) {
        outcome.message = Tr::tr("Stripe accepted the request, and billing's row is unprocessed.");
    } else {
        outcome.message = Tr::tr("Stripe accepted the request, and billing's row did not move.");
    }
    return outcome;
}

} // namespace readerdesk
