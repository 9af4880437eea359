#include "models/workflows/pipeline/survey_prices.h"

#include "models/core/text.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/health_reads.h"
#include "models/stripe/trouble.h"

namespace readerdesk::workflows {
namespace {

constexpr qsizetype mostListedPrices = 1000;
constexpr qsizetype mostCountedPrices = 20;

/// False if there are more than we read.
bool listPrices(Context& context, QList<StripePrice>& listed) {
    // Archived prices too: a plan's old price still tells which product is ours.
    return context.stripe().forEachPage("/v1/prices", {{"type", "recurring"}}, [&](const stripe::Page& page) {
        std::ranges::transform(page.objects, std::back_inserter(listed), StripePrice::fromJson);
        return listed.size() < mostListedPrices;
    });
}

/// By the newest page of its subscriptions.
void countSubscriptions(Context& context, UnplannedPrice& price, const Rules& rules) {
    QList<StripeSubscription> subscriptions;
    try {
        price.more =
            !context.stripe().forEachPage("/v1/subscriptions", {{"price", price.id}}, [&](const stripe::Page& page) {
                std::ranges::transform(page.objects, std::back_inserter(subscriptions), StripeSubscription::fromJson);
                return false;
            });
    } catch (const Failure& failure) {
        // Stripe refuses to filter by a price that it does not have.
        if (failure.code != FailureCode::StripeNotFound) {
            throw;
        }
    }
    QList<OwnerClues> clues;
    for (const StripeSubscription& subscription : std::as_const(subscriptions)) {
        clues.append(cluesOf(subscription, context.vocabulary()));
    }
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    for (qsizetype index = 0; index < subscriptions.size(); ++index) {
        countSubscription(price, subscriptions[index], owners.ownerOf(clues[index]) != nullptr, rules.catalogue,
                          rules.access);
    }
    price.counted = true;
}

} // namespace

PriceSurvey surveyPrices(Context& context) {
    const Rules rules = context.rules();
    PriceSurvey survey;
    QList<StripePrice> listed;
    survey.whyUnlisted = stripe::troubleOf([&] {
        if (!listPrices(context, listed)) {
            throw Failure(FailureCode::RequestBudget, Tr::tr("Only its newest %1 were read.").arg(mostListedPrices));
        }
    });
    survey.prices = unplannedPrices(store::readParkedPrices(context.store()), listed, rules.catalogue);
    survey.whyUncounted = stripe::troubleOf([&] {
        for (qsizetype index = 0; index < survey.prices.size(); ++index) {
            if (index == mostCountedPrices) {
                throw Failure(FailureCode::RequestBudget,
                              Tr::tr("Stripe is asked about %1 prices at most.").arg(mostCountedPrices));
            }
            countSubscriptions(context, survey.prices[index], rules);
        }
    });
    return survey;
}

PriceSurvey surveyPricesWithoutStripe(Context& context, const QString& why) {
    return {unplannedPrices(store::readParkedPrices(context.store()), {}, context.rules().catalogue), why, why};
}

} // namespace readerdesk::workflows
