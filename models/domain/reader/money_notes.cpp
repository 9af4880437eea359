#include "models/domain/reader/money_notes.h"

#include "models/domain/reader/flags.h"

namespace readerdesk {
namespace {

using NoteKind = MoneyNote::Kind;
using MaybeNote = std::optional<MoneyNote>;

/// A cancellation this soon after a decline is the site's own reaction to it.
constexpr auto reactionTime = 10min;
constexpr auto oneTimePeriod = std::chrono::days(400);

MoneyNote noteOn(NoteKind kind, const Payment& payment, MaybeInstant at) {
    return {.kind = kind, .subject = payment.invoice.id, .at = at, .payment = payment};
}

bool wasGivenBack(const Payment& payment) {
    return payment.lastCharge && (payment.lastCharge->refunded || payment.lastCharge->disputed);
}

MaybeNote noteOnEnding(const StripeSubscription& ended, const Payment& payment, const Money& money, Instant now) {
    const MaybeInstant end = ended.endTime();
    if (!end) {
        return std::nullopt;
    }
    if (payment.isPaid() && payment.invoice.total > 0 && money.chargesRead && !wasGivenBack(payment)) {
        const MaybeInstant until = payment.invoice.period.end;
        // An invoice for time that is all served is a debt, whenever it is paid.
        if (payment.invoice.paidAt > end && (!until || until > end)) {
            return noteOn(NoteKind::PaidAfterEnd, payment, payment.invoice.paidAt);
        }
        return until > now && until > *end + 24h ? MaybeNote(noteOn(NoteKind::PaidTimeLeft, payment, until))
                                                 : std::nullopt;
    }
    const MaybeInstant declined = payment.lastCharge ? payment.lastCharge->created : std::nullopt;
    const bool isReaction = payment.state == PaymentState::Failed && declined && *declined <= *end &&
                            *end - *declined <= reactionTime && ended.cancellationReason != u"payment_failed";
    return isReaction ? MaybeNote(noteOn(NoteKind::CanceledAfterDecline, payment, declined)) : std::nullopt;
}

MaybeNote noteOnTrial(const StripeSubscription& subscription, const Money& money, Instant now) {
    const MaybeInstant trialEnd = subscription.trialEnd;
    if (!trialEnd || *trialEnd > now || !subscription.paymentMethodId.isEmpty()) {
        return std::nullopt;
    }
    const bool canceledForIt = subscription.hasEnded() && subscription.whenTrialLacksMethod == u"cancel" &&
                               !subscription.cancelAtPeriodEnd && !subscription.cancelAt &&
                               subscription.endTime() >= trialEnd && subscription.endTime() < *trialEnd + 2h;
    const bool invoicedInVain =
        money.chargesRead && money.charges.isEmpty() && money.methodsRead && money.methods.isEmpty();
    return subscription.status == u"paused" || canceledForIt || invoicedInVain
               ? MaybeNote({.kind = NoteKind::TrialWithoutMethod,
                            .subject = subscription.id,
                            .at = trialEnd,
                            .method = money.methods.value(0)})
               : std::nullopt;
}

MaybeNote noteOnMethod(const StripeSubscription& subscription, const Payment& payment, const Money& money) {
    if (payment.state != PaymentState::Failed || !payment.lastCharge || money.methods.isEmpty()) {
        return std::nullopt;
    }
    const PaymentMethod& newest = money.methods.first();
    const StripeCharge& declined = *payment.lastCharge;
    const auto old = std::ranges::find(money.methods, declined.method.id, &PaymentMethod::id);
    const bool isNewer =
        old == money.methods.end() ? newest.created > payment.invoice.created : newest.created > old->created;
    if (!isNewer || newest.id == declined.method.id) {
        return std::nullopt;
    }
    const bool passedOver = subscription.paymentMethodId.isEmpty() ? declined.created > newest.created
                                                                   : subscription.paymentMethodId != newest.id;
    MoneyNote note =
        noteOn(passedOver ? NoteKind::NewMethodUnused : NoteKind::NewMethodUntried, payment, newest.created);
    note.method = newest;
    return note;
}

MaybeNote noteOnUpgrade(const StripeSubscription& subscription, const ReaderFacts& facts) {
    if (!subscription.pendingUpdate) {
        return std::nullopt;
    }
    const Plan* plan = facts.rules.catalogue.byPrice(subscription.pendingUpdate->priceId);
    MoneyNote note{.kind = NoteKind::UpgradeWaits,
                   .subject = subscription.id,
                   .at = subscription.pendingUpdate->expiresAt,
                   .planName = plan ? plan->name : QString()};
    if (const StripeInvoice* invoice = upgradeInvoice(subscription, facts.stripe->money)) {
        note.subject = invoice->id;
        note.payment = paymentOf(*invoice, facts.stripe->money, facts.rules.now);
    }
    return note;
}

MaybeNote noteOnOlderInvoices(const QStringList& told, const ReaderFacts& facts) {
    MaybeNote note;
    const Money& money = facts.stripe->money;
    for (const StripeInvoice& invoice : money.invoices) {
        if (!invoice.isOpen() || told.contains(invoice.id) || !facts.stripe->subscription(invoice.subscriptionId)) {
            continue;
        }
        const Payment payment = paymentOf(invoice, money, facts.rules.now);
        if (payment.isTroubled() && note) {
            ++note->count;
        } else if (payment.isTroubled()) {
            note = noteOn(NoteKind::OlderOpen, payment, invoice.created);
        }
    }
    return note;
}

MaybeNote noteOnSchedule(const ReaderFacts& facts) {
    for (const StripeSchedule& schedule : facts.stripe->money.schedules) {
        const bool isTheSites =
            schedule.priceId.isEmpty() || !facts.rules.catalogue.planIdOf(schedule.priceId).isEmpty();
        if (schedule.status == u"not_started" && schedule.start && isTheSites) {
            const Plan* plan = facts.rules.catalogue.byPrice(schedule.priceId);
            return MoneyNote{NoteKind::Scheduled, schedule.id, schedule.start, plan ? plan->name : QString()};
        }
    }
    return std::nullopt;
}

/// The latest payment, if no subscription's invoice asked for it.
MaybeNote noteOnOneTimePurchase(const ReaderFacts& facts) {
    const Money& money = facts.stripe->money;
    const auto latest = std::ranges::find_if(money.charges, &StripeCharge::succeeded);
    if (!money.invoicesRead || latest == money.charges.end() || latest->refunded ||
        latest->created < facts.rules.now - oneTimePeriod) {
        return std::nullopt;
    }
    const StripeInvoice* invoice = money.invoiceOf(*latest);
    const bool itsInvoiceIsUnread = !invoice && money.olderInvoices && latest->created < money.invoices.last().created;
    if (itsInvoiceIsUnread || (invoice && !invoice->subscriptionId.isEmpty())) {
        return std::nullopt;
    }
    return MoneyNote{.kind = NoteKind::OneTime,
                     .subject = latest->id,
                     .at = latest->created,
                     .amount = latest->amount,
                     .currency = latest->currency};
}

MaybeNote noteOnWonDispute(const ReaderFacts& facts) {
    for (const SeenDispute& each : recentDisputes(facts)) {
        if (each.isWon()) {
            return MoneyNote{.kind = NoteKind::DisputeWon,
                             .subject = each.evidence,
                             .at = each.dispute.created,
                             .amount = each.dispute.amount,
                             .currency = each.dispute.currency};
        }
    }
    return std::nullopt;
}

} // namespace

QList<MoneyNote> moneyNotesOf(const StripeSubscription* leading, const std::optional<Payment>& payment,
                              const ReaderFacts& facts) {
    const Money& money = facts.stripe->money;
    QList<MoneyNote> notes;
    QStringList told = {payment ? payment->invoice.id : QString()};
    const auto add = [&](const MaybeNote& note) {
        if (note) {
            notes.append(*note);
            told.append(note->subject);
        }
    };
    if (leading && payment) {
        add(leading->hasEnded() ? noteOnEnding(*leading, *payment, money, facts.rules.now)
                                : noteOnMethod(*leading, *payment, money));
    }
    if (leading) {
        add(noteOnTrial(*leading, money, facts.rules.now));
        add(noteOnUpgrade(*leading, facts));
    }
    if (!leading || !stripeGrants(*leading, facts.rules)) {
        add(noteOnSchedule(facts));
        add(noteOnOneTimePurchase(facts));
    }
    add(noteOnOlderInvoices(told, facts));
    add(noteOnWonDispute(facts));
    std::ranges::sort(notes, {}, &MoneyNote::kind);
    return notes;
}

} // namespace readerdesk
