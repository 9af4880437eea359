#include "models/wording/draft/check_text.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"

namespace readerdesk {

QString checkFinding(const SourceCheck& check) {
    if (check.looked == 0) {
        return check.kind == SampleCheck::Readers ? Tr::tr("No reader has a Stripe customer or a subscription yet.")
                                                  : Tr::tr("There was nothing to compare.");
    }
    const auto of = [&](const QString& sentence) { return sentence.arg(numberText(check.looked - check.wrong)); };
    const int n = int(check.looked);
    switch (check.kind) {
    case SampleCheck::Readers: return of(Tr::tr("%1 of %Ln readers have an email address.", nullptr, n));
    case SampleCheck::IdForm: return of(Tr::tr("%1 of %Ln ids look like Stripe's.", nullptr, n));
    case SampleCheck::KnownAtStripe: return of(Tr::tr("Stripe knows %1 of %Ln ids.", nullptr, n));
    case SampleCheck::Statuses:
        return of(check.againstStripe ? Tr::tr("%1 of %Ln statuses are the same at Stripe.", nullptr, n)
                                      : Tr::tr("%1 of %Ln statuses are words that Stripe uses.", nullptr, n));
    case SampleCheck::Times:
        return of(check.againstStripe ? Tr::tr("%1 of %Ln periods end when they do at Stripe.", nullptr, n)
                                      : Tr::tr("%1 of %Ln periods end at a plausible time.", nullptr, n));
    case SampleCheck::Plans: return of(Tr::tr("%1 of %Ln plans are the same at Stripe.", nullptr, n));
    case SampleCheck::Access: return of(Tr::tr("%1 of %Ln readers agree with Stripe.", nullptr, n));
    }
    return {};
}

QString checkAdvice(const SourceCheck& check) {
    const auto minutes = std::chrono::abs(check.offset).count();
    const QString offset = QString("%1:%2").arg(minutes / 60).arg(minutes % 60, 2, 10, QChar('0'));
    switch (check.suspect) {
    case WrongGuess::None: return {};
    case WrongGuess::Email: return Tr::tr("The column given as email in queries.readers looks wrong.");
    case WrongGuess::Customer:
        return Tr::tr("The column given as customer_id looks wrong: Stripe's customers start with cus_.");
    case WrongGuess::Subscription:
        return Tr::tr("The column given as stripe_id in queries.subscriptions looks wrong: Stripe's subscriptions "
                      "start with sub_.");
    case WrongGuess::Key:
        return Tr::tr("The key seems to be of another Stripe account, or of the other mode (live or test).");
    case WrongGuess::StatusWord:
        return Tr::tr("Stripe has no status “%1”. In queries.subscriptions, turn the site's words into Stripe's with "
                      "CASE, or choose another column.")
            .arg(check.about.left(40));
    case WrongGuess::Status:
        return Tr::tr("The column given as status in queries.subscriptions looks wrong, unless the site has missed "
                      "many events.");
    case WrongGuess::TimeUnit:
        return Tr::tr("period_end in queries.subscriptions seems to mix up seconds and milliseconds.");
    case WrongGuess::TimeZone:
        return (check.offset.count() > 0
                    ? Tr::tr("The site's times are %1 hours ahead of Stripe's, so the time zone looks wrong.")
                    : Tr::tr("The site's times are %1 hours behind Stripe's, so the time zone looks wrong."))
                   .arg(offset) +
               ' ' + Tr::tr("Name the site's zone in the profile's statements, as in: at time zone 'Europe/Paris'.");
    case WrongGuess::PeriodEnd:
        return Tr::tr("The column given as period_end in queries.subscriptions looks wrong, unless the site has "
                      "missed many renewals. If it is not Stripe's own time, take it out of “stores”.");
    case WrongGuess::Plan:
        return Tr::tr("The column given as plan_id in queries.subscriptions looks wrong. If it holds plans' names, "
                      "list their prices under [plans], or take “plan” out of “stores”.");
    case WrongGuess::Rule:
        return Tr::tr("The site and the access rule part on subscriptions that are “%1”. Change the statuses in "
                      "[access] to match the site.")
            .arg(check.about);
    case WrongGuess::Grants:
        return Tr::tr("What is taken to give access (grants or status, in queries.subscriptions) looks wrong, unless "
                      "the site has missed many events.");
    }
    return {};
}

} // namespace readerdesk
