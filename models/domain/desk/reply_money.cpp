#include "models/domain/desk/reply_money.h"

#include "models/domain/stripe/decline.h"

namespace readerdesk {
namespace {

ReplySentence owing(const char* key, const Payment& payment, MaybeInstant day = {}) {
    return {.key = key, .day = day, .amount = payment.invoice.remaining, .currency = payment.invoice.currency};
}

ReplySentence failureForReader(const Payment& payment) {
    const std::optional<Decline> decline = declineOf(payment.declineCode);
    if (!decline || isSecret(*decline)) {
        return owing("payment.failed", payment);
    }
    ReplySentence sentence = owing("payment.declined", payment);
    sentence.reasonKey = "declined." + codeOf(*decline);
    return sentence;
}

ReplyParagraph paymentForReader(const Payment& payment) {
    switch (payment.state) {
    case PaymentState::Failed: return {failureForReader(payment)};
    case PaymentState::Processing: return {owing("payment.on_its_way", payment)};
    case PaymentState::NeedsAction: return {owing("payment.waits_for_you", payment)};
    case PaymentState::Invoiced:
        return payment.invoice.dueAt ? ReplyParagraph{owing("payment.due", payment, payment.invoice.dueAt)}
                                     : ReplyParagraph();
    case PaymentState::Overdue:
    case PaymentState::Open:
    case PaymentState::WrittenOff: return {owing("payment.open", payment)};
    default: return {};
    }
}

std::optional<ReplySentence> noteForReader(const MoneyNote& note) {
    using enum MoneyNote::Kind;
    const auto dated = [&](const char* key) {
        return ReplySentence{.key = key, .day = note.at, .amount = note.amount, .currency = note.currency};
    };
    switch (note.kind) {
    case PaidAfterEnd: return dated("payment.after_the_end");
    case CanceledAfterDecline: return dated("payment.before_the_end");
    case PaidTimeLeft: return dated("payment.time_left");
    case TrialWithoutMethod:
        return dated(note.method.id.isEmpty() ? "payment.trial_no_method" : "payment.trial_method_added");
    case Scheduled: return dated("payment.starts_later");
    case OneTime: return dated("payment.one_time");
    case NewMethodUnused:
    case NewMethodUntried: return dated("payment.new_method");
    case UpgradeWaits: return dated("payment.upgrade_waits");
    case OlderOpen: return owing("payment.older_open", *note.payment, note.at);
    case DisputeWon: break;
    }
    return {};
}

/// Another customer's subscription may be someone else's.
bool isOnOwnSubscriptions(const Flag& flag, const ReaderFacts& facts) {
    return facts.stripe &&
           std::ranges::all_of(flag.evidence, [&](const QString& id) { return facts.stripe->subscription(id); });
}

} // namespace

ReplyParagraph moneyForReader(const Verdict& verdict) {
    const bool running = verdict.payment && !verdict.endedAt;
    ReplyParagraph sentences = running ? paymentForReader(*verdict.payment) : ReplyParagraph();
    if (const auto note = verdict.moneyNotes.isEmpty() ? std::nullopt : noteForReader(verdict.moneyNotes.first())) {
        sentences.append(*note);
    }
    if (running && verdict.payment->state == PaymentState::Failed && verdict.paymentLink().isEmpty()) {
        sentences.append(ReplySentence{"ask.update_card"});
    }
    return sentences;
}

ReplyParagraph refundForReader(const Verdict& verdict, const ReaderFacts& facts) {
    const Flag* flag = verdict.flag(FlagKind::Refunded);
    if (!flag || !facts.stripe) {
        return {};
    }
    const UnlinkedCustomer* other = facts.unlinkedPayer();
    for (const StripeCharge& charge : facts.stripe->money.charges) {
        const bool isOwn = !other || charge.customerId != other->customerId;
        if (isOwn && flag->evidence.contains(charge.id) && charge.amountRefunded > 0 && charge.created) {
            return {{.key = "remark.refunded",
                     .day = charge.created,
                     .amount = charge.amountRefunded,
                     .currency = charge.currency}};
        }
    }
    return {};
}

ReplyParagraph remarksForReader(const Verdict& verdict, const ReaderFacts& facts) {
    ReplyParagraph remarks;
    for (const Flag& flag : verdict.flags) {
        if (flag.kind == FlagKind::PaymentRetrying && verdict.cause != Cause::PaymentFailed && !verdict.payment) {
            remarks.append(ReplySentence{"payment.overdue"});
        } else if (flag.kind == FlagKind::EndsSoon && flag.evidence.contains(verdict.leadingId)) {
            remarks.append(ReplySentence{"remark.ends_soon", flag.endsAt});
        } else if (flag.kind == FlagKind::DoubleBilled) {
            remarks.append(
                ReplySentence{isOnOwnSubscriptions(flag, facts) ? "remark.billed_twice" : "remark.maybe_billed_twice"});
        } else if (flag.kind == FlagKind::TwoPlans && isOnOwnSubscriptions(flag, facts)) {
            remarks.append(ReplySentence{"remark.two_plans"});
        }
    }
    return remarks + refundForReader(verdict, facts);
}

} // namespace readerdesk
