#include "models/domain/desk/reply.h"

#include "models/domain/desk/reply_money.h"

#include <QJsonArray>

namespace readerdesk {
namespace {

/// Someone repaired this reader lately enough for it to be what the ticket is about.
bool wasJustRepaired(const ReaderFacts& facts) {
    const Instant since = facts.rules.now - 24h;
    const auto changed = [since](const LedgerChange& change) {
        return change.at > since && (change.kind == ChangeKind::Grant || change.kind == ChangeKind::Extend) &&
               !change.reasonCode.startsWith(QLatin1String(courtesyGiven));
    };
    const auto resent = [&](const Action& action) {
        const WebhookRow* row = facts.stored.webhook(action.subject);
        return action.at > since && action.kind == ActionKind::Resend && action.result == ActionResult::Applied &&
               (row ? row->event.changesSubscription() : !facts.rules.vocabulary.hasOutbox);
    };
    return std::ranges::any_of(facts.stored.changes, changed) || std::ranges::any_of(facts.stored.actions, resent);
}

ReplyParagraph apologyFor(const Verdict& verdict, const ReaderFacts& facts) {
    if (!verdict.hasAccess) {
        return {};
    }
    const bool repaired = verdict.cause == Cause::Healthy && wasJustRepaired(facts);
    if (!verdict.pastLockout) {
        return repaired ? ReplyParagraph{{"apology.repaired"}} : ReplyParagraph();
    }
    // Access that was ended for a reason was, at least at first, nobody's fault.
    const bool ourFault = verdict.shouldHaveAccess == true && !verdict.pastLockout->ending;
    const auto [from, until] = verdict.pastLockout->range;
    ReplyParagraph apology{{ourFault ? "apology.was_locked_out" : "apology.was_without_access", from, until}};
    if (repaired) {
        apology.append(ReplySentence{"apology.repaired_since"});
    }
    return apology;
}

ReplySentence standingOf(const Verdict& verdict, const QString& plan) {
    const char* key = verdict.paidUntil   ? "standing.paid_until"
                      : verdict.runsUntil ? "standing.runs_until"
                                          : "standing.entitled";
    return {.key = key, .day = verdict.paidUntil ? verdict.paidUntil : verdict.runsUntil, .plan = plan};
}

ReplyParagraph failedPaymentFinding(const Verdict& verdict, const QString& plan) {
    if (verdict.note(MoneyNote::Kind::PaidAfterEnd)) {
        return {{.key = "standing.ended_paid_late", .day = verdict.endedAt, .plan = plan}};
    }
    if (verdict.endedAt) {
        return {{.key = "standing.ended_unpaid", .day = verdict.endedAt, .plan = plan}, {"ask.subscribe_again"}};
    }
    if (verdict.payment && !verdict.payment->isPaid() && verdict.payment->state != PaymentState::NotChargedYet) {
        return {{.key = "standing.awaits_payment", .plan = plan}};
    }
    return {{.key = "standing.unpaid", .plan = plan}, {"ask.update_card"}};
}

ReplyParagraph courtesyFinding(const Verdict& verdict, Instant until, const QString& plan, Instant now) {
    if (std::ranges::count(verdict.comparison.changes, QString(courtesyReplaced), &Change::reasonCode) > 0) {
        return {standingOf(verdict, plan), {"ask.sign_in_again"}};
    }
    return until > now ? ReplyParagraph{{"standing.courtesy", until}, {"ask.sign_in_again"}}
                       : ReplyParagraph{{"standing.courtesy_over", until}};
}

ReplyParagraph findingFor(const Verdict& verdict, const Rules& rules) {
    // A price that has no plan goes by its id, which means nothing to a reader.
    const QString plan =
        std::ranges::count(rules.catalogue.plans, verdict.planName, &Plan::name) > 0 ? verdict.planName : "";
    if (const Flag* courtesy = verdict.flag(FlagKind::Courtesy)) {
        return courtesyFinding(verdict, *courtesy->endsAt, plan, rules.now);
    }
    switch (verdict.cause) {
    case Cause::Healthy: return {standingOf(verdict, plan), {"ask.sign_in_again"}};
    case Cause::NeverSubscribed:
        return verdict.moneyNotes.isEmpty() ? ReplyParagraph{{"standing.none_found"}, {"ask.receipt"}}
                                            : ReplyParagraph{{"standing.none_running"}};
    case Cause::SubscriptionEnded: {
        const ReplyParagraph ended{
            {.key = verdict.endedAt ? "standing.ended" : "standing.not_running", .day = verdict.endedAt, .plan = plan}};
        return verdict.moneyNotes.isEmpty() ? ended + ReplyParagraph{{"ask.come_back"}, {"ask.receipt"}} : ended;
    }
    case Cause::PaymentFailed: return failedPaymentFinding(verdict, plan);
    case Cause::UnlinkedCustomer: return {{"standing.recorded_elsewhere"}};
    default: break;
    }
    if (verdict.byGift) {
        return {{"standing.gift"}};
    }
    // Staff may have ended access on purpose, and then it is no fault.
    if (verdict.isLockedOut() && verdict.cause != Cause::ChangedOutsideBilling) {
        return {standingOf(verdict, plan), {"apology.locked_out"}};
    }
    return verdict.hasAccess ? ReplyParagraph{{"standing.has_access"}, {"standing.closer_look"}}
                             : ReplyParagraph{{"standing.closer_look"}};
}

/// Someone who may pay under a customer that was not read is asked for a receipt, and not to subscribe.
ReplyParagraph withoutInvitation(ReplyParagraph paragraph) {
    for (ReplySentence& each : paragraph) {
        if (each.key == u"ask.come_back" || each.key == u"ask.subscribe_again") {
            each.key = "ask.receipt";
        }
    }
    return paragraph;
}

/// Adds the site's addresses for what the reply asks the reader to do.
ReplyOutline withAddresses(ReplyOutline outline, const ReplySettings& settings) {
    const auto says = [&](const QStringList& keys) {
        return std::ranges::any_of(outline, [&](const ReplyParagraph& paragraph) {
            return std::ranges::any_of(paragraph, [&](const ReplySentence& each) { return keys.contains(each.key); });
        });
    };
    const auto add = [&](const char* key, const QString& url, const QStringList& occasions) {
        if (!url.isEmpty() && says(occasions)) {
            outline.append(ReplyParagraph{{.key = key, .url = url}});
        }
    };
    add("link.update_card", settings.updateCardUrl,
        {"ask.update_card", "payment.failed", "payment.declined", "payment.overdue", "payment.trial_no_method"});
    add("link.subscribe", settings.subscribeUrl,
        {"ask.come_back", "ask.subscribe_again", "standing.none_found", "no_account.nobody",
         "no_account.not_subscribed"});
    add("link.sign_in", settings.signInUrl, {"ask.sign_in_again", "standing.gift"});
    return outline;
}

} // namespace

ReplyOutline outlineReply(const Verdict& verdict, const ReaderFacts& facts, ReplySettings settings) {
    // Nothing here may ask for money, since paying would not get them in.
    if (verdict.flag(FlagKind::Blocked)) {
        return {ReplyParagraph{{verdict.hasAccess ? "standing.has_access" : "standing.withheld"}},
                refundForReader(verdict, facts)};
    }
    if (verdict.cause == Cause::Unverified) {
        return {ReplyParagraph{{"standing.looking"}}};
    }
    ReplyParagraph finding = apologyFor(verdict, facts) + findingFor(verdict, facts.rules);
    // They may be paying already, and the money that was read may be someone else's.
    if (facts.unlinkedPayer()) {
        return withAddresses({finding, refundForReader(verdict, facts)}, settings);
    }
    if (facts.stripe && std::ranges::count(facts.stripe->gaps, Gap::Subject::OtherCustomers, &Gap::subject) > 0) {
        finding = withoutInvitation(finding);
        settings.subscribeUrl.clear();
    }
    ReplyOutline outline{finding, moneyForReader(verdict), remarksForReader(verdict, facts)};
    if (const QString link = verdict.paymentLink(); !link.isEmpty()) {
        outline.append(ReplyParagraph{{.key = "link.pay", .url = link}});
    }
    return withAddresses(outline, settings);
}

ReplyOutline outlineReply(const Failure& absence, const ReplySettings& settings) {
    const bool known = absence.details.contains("stripe_customer");
    const QJsonValue customer = absence.details["stripe_customers"][0];
    if (known && customer["should_have_access"].toBool()) {
        return {ReplyParagraph{{"no_account.subscribed"}}};
    }
    const QJsonArray subscriptions = customer["subscriptions"].toArray();
    const bool stillBilled = std::any_of(subscriptions.begin(), subscriptions.end(), [](const QJsonValue& each) {
        return !StripeSubscription{.status = each["status"].toString()}.hasEnded();
    });
    const bool mayExist = absence.details["search_incomplete"].toBool() || absence.details.contains("candidates") ||
                          (!known && customer.isObject()) || stillBilled;
    const char* key = mayExist ? "no_account.still_looking" : known ? "no_account.not_subscribed" : "no_account.nobody";
    return withAddresses({ReplyParagraph{{key}, {"ask.receipt"}}}, settings);
}

} // namespace readerdesk
