#include "models/wording/timeline/entry_text.h"

#include "models/core/text.h"
#include "models/wording/reader/payment_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/timeline/action_text.h"
#include "models/wording/timeline/event_text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString rowChangeSummary(const TimelineEntry& entry, const Catalogue& catalogue, Zone zone) {
    const EntitlementChange& change = *entry.change;
    const SubscriptionState after = SubscriptionState::fromJson(change.after);
    const QString plan = after.planId.isEmpty() ? Tr::tr("the subscription") : planText(catalogue, after.planId);
    const auto until = [&](const QString& text) {
        return after.period.end ? Tr::tr("%1 until %2").arg(text, dayText(*after.period.end, zone)) : text;
    };
    switch (entry.status) {
    case EntryStatus::Ended:
        return change.reasonCode == linkWithdrawn
                   ? Tr::tr("Ended access to %1: its Stripe customer was unlinked").arg(plan)
                   : Tr::tr("Ended access to %1 (%2)").arg(plan, statusText(after.status));
    case EntryStatus::Granted: return until(Tr::tr("Granted %1").arg(plan));
    case EntryStatus::Extended: return until(Tr::tr("Extended %1").arg(plan));
    case EntryStatus::Shortened: return until(Tr::tr("Shortened %1").arg(plan));
    case EntryStatus::PlanChanged:
        return Tr::tr("Moved from %1 to %2")
            .arg(planText(catalogue, SubscriptionState::fromJson(*change.before).planId), plan);
    case EntryStatus::StatusChanged: return Tr::tr("Recorded %1 as %2").arg(plan, statusText(after.status));
    case EntryStatus::SetToEnd: return Tr::tr("Recorded that %1 will not renew").arg(plan);
    default: return Tr::tr("Updated the record of %1").arg(plan);
    }
}

QString rowChangeExplanation(const TimelineEntry& entry, const Vocabulary& vocabulary) {
    const EntitlementChange& change = *entry.change;
    if (change.isOfLink()) {
        return Tr::tr("This subscription became the reader's when %1 linked its Stripe customer.").arg(change.actor);
    }
    if (!change.isOurs()) {
        return change.eventType.isEmpty()
                   ? Tr::tr("The site wrote this. No event on this timeline accounts for it.")
                   : Tr::tr("The site wrote this while handling the event “%1”.").arg(change.eventType);
    }
    const QString why = change.reasonCode == linkWithdrawn
                            ? Tr::tr("This access came from a linked Stripe customer, and ended when %1 withdrew the "
                                     "link. The subscription was not changed at Stripe.")
                            : Tr::tr("A reconciliation by %1 wrote this to match Stripe.");
    return (why.arg(change.actor) + ' ' + vocabulary.words.writeSkips).trimmed();
}

QString touchSummary(const Touch& touch) {
    QStringList findings;
    if (touch.changed > 0) {
        findings << Tr::tr("%Ln changes", nullptr, touch.changed);
    }
    if (!touch.held.isEmpty()) {
        findings << Tr::tr("%1 held").arg(touch.held.size());
    }
    return (touch.inRun ? Tr::tr("Reconciled by %1 in a run over many: %2") : Tr::tr("Reconciled by %1: %2"))
        .arg(touch.actor, findings.isEmpty() ? Tr::tr("nothing to change") : findings.join(", "));
}

QString touchExplanation(const Touch& touch) {
    QStringList sentences{
        Tr::tr("%1 compared %2 with Stripe.").arg(touch.actor, Tr::tr("%Ln subscriptions", nullptr, touch.checked))};
    for (const QJsonValue hold : touch.held) {
        sentences << hold["message"].toString();
    }
    return sentences.join(' ');
}

QString deliveryExplanation(const TimelineEntry& entry, const Vocabulary& vocabulary) {
    const WebhookRow& row = *entry.webhook;
    QStringList sentences{outcomeText(row, entry.outbox.has_value(), vocabulary)};
    if (entry.status == EntryStatus::Superseded) {
        sentences << Tr::tr("The site has read the subscription from Stripe since, so nothing of it is lacking.");
    }
    if (entry.late) {
        sentences << Tr::tr("It arrived %1 late.").arg(durationText(row.receivedAt - row.at()));
    }
    sentences << payloadProblemText(row.payloadProblem);
    if (entry.outOfOrder) {
        sentences << Tr::tr("A newer event of this subscription had arrived before it.");
    }
    return distinct(sentences).join(' ');
}

QString resendOutlookText(const TimelineEntry& entry, Zone zone) {
    switch (entry.outlook) {
    case ResendOutlook::TooOld: return Tr::tr("It is too old to resend.");
    case ResendOutlook::EndpointDisabled: return Tr::tr("The site's endpoint is disabled at Stripe.");
    case ResendOutlook::NotSubscribed: return Tr::tr("The site's endpoint is not subscribed to events of this type.");
    case ResendOutlook::Possible: break;
    }
    return Tr::tr("It can be resent until %1.").arg(dayText(entry.at + eventRetention, zone));
}

} // namespace

QString entrySummary(const TimelineEntry& entry, const Rules& rules, Zone zone) {
    using Kind = TimelineEntry::Kind;
    switch (entry.kind) {
    case Kind::MissingEvent:
    case Kind::UnloggedEvent:
    case Kind::Webhook: return eventText(*entry.event, rules.catalogue, zone);
    case Kind::Action: return actionText(*entry.action);
    case Kind::Reconciliation: return touchSummary(*entry.touch);
    case Kind::EntitlementChange: return rowChangeSummary(entry, rules.catalogue, zone);
    case Kind::AccessLapsed: break;
    }
    if (entry.lapsedPlanId.isEmpty() && entry.status == EntryStatus::Lapsed) {
        return Tr::tr("Access lapsed");
    }
    return (entry.status == EntryStatus::Lapsed ? Tr::tr("Access to %1 lapsed")
                                                : Tr::tr("Access to %1 ended, with no record of why"))
        .arg(planText(rules.catalogue, entry.lapsedPlanId));
}

QString episodeSummary(const Episode& episode, const Timeline& timeline, Zone zone) {
    const TimelineEntry& head = timeline.entries.at(episode.head);
    QString summary = entrySummary(head, timeline.rules, zone);
    // A decision's own words say what it did.
    const bool isDecision =
        head.action &&
        QList{ActionKind::Courtesy, ActionKind::EndCourtesy, ActionKind::End}.contains(head.action->kind);
    if (episode.lostAccess != episode.gaveAccess && !isDecision) {
        return (episode.gaveAccess ? Tr::tr("%1, which gave access")
                : head.event       ? Tr::tr("%1, and lost access")
                                   : Tr::tr("%1, which ended access"))
            .arg(summary);
    }
    if (!episode.payment) {
        return summary;
    }
    const StripeEvent& payment = *timeline.entries.at(*episode.payment).event;
    return payment.type == u"invoice.paid"
               ? Tr::tr("%1, and paid %2").arg(summary, invoicedText(StripeInvoice::fromJson(payment.object())))
               : Tr::tr("%1, and the payment failed").arg(summary);
}

QString entryExplanation(const TimelineEntry& entry, const Rules& rules, Zone zone) {
    using Kind = TimelineEntry::Kind;
    switch (entry.kind) {
    case Kind::UnloggedEvent:
        return entry.status == EntryStatus::Delivered
                   ? Tr::tr("Stripe reports this event as delivered.")
                   : Tr::tr("Stripe made this event. Whether it got through to the site cannot be told.");
    case Kind::MissingEvent:
        if (entry.status == EntryStatus::Undelivered) {
            return (entry.event->pendingWebhooks > 0 ? Tr::tr("Stripe could not deliver this event: the site did not "
                                                              "get it, or answered with an error. %1")
                                                     : Tr::tr("The site's tables lack what this event says. %1"))
                .arg(resendOutlookText(entry, zone));
        }
        return entry.status == EntryStatus::OnItsWay
                   ? Tr::tr("Stripe has only just made this event, and the site does not have it yet.")
                   : Tr::tr("Stripe made this event, and the site has no record of it. %1")
                         .arg(resendOutlookText(entry, zone));
    case Kind::Webhook: return deliveryExplanation(entry, rules.vocabulary);
    case Kind::Action: return entry.action->resultMessage;
    case Kind::Reconciliation: return touchExplanation(*entry.touch);
    case Kind::EntitlementChange: return rowChangeExplanation(entry, rules.vocabulary);
    case Kind::AccessLapsed: break;
    }
    return entry.status == EntryStatus::Lapsed
               ? Tr::tr("The period that the site had on record ran out, and no renewal had been applied.")
               : Tr::tr("The site's record stopped giving access, and no event or repair accounts for that. The time "
                        "is when the record was last written.");
}

QString blindSpotText(const Vocabulary& vocabulary) {
    QString blind;
    if (vocabulary.unreadable.contains("webhooks")) {
        blind = Tr::tr(
            "This login may not read the site's record of Stripe's events, so what became of each is not shown.");
    } else if (vocabulary.traits.log == EventLog::None) {
        blind = Tr::tr("The site's tables do not show which of Stripe's events it received, or what it did with them.");
    } else if (vocabulary.traits.log == EventLog::Unfinished) {
        blind = Tr::tr("Of Stripe's events, the site's tables show only those that it has not finished.");
    } else if (!vocabulary.hasOutbox) {
        blind = Tr::tr("The site's tables do not show what each event changed.");
    }
    return blind.isEmpty() ? blind : (blind + ' ' + vocabulary.words.whereToLook).trimmed();
}

QString entryStatusText(const TimelineEntry& entry) {
    return entry.action ? resultText(entry.action->result) : labelOf(entry.status);
}

QString standingText(const TimelineEntry& entry) {
    QStringList words{entryStatusText(entry)};
    if (entry.outOfOrder && !entry.lostToMarker) {
        words << Tr::tr("out of order");
    }
    if (entry.late) {
        words << Tr::tr("late");
    }
    return words.join(", ");
}

} // namespace readerdesk
