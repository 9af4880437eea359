#include "models/wording/pipeline/price_text.h"

#include "models/core/text.h"
#include "models/wording/phrases.h"
#include "models/wording/pipeline/sight_text.h"

namespace readerdesk {
namespace {

/// What the survey of prices left out, or nothing.
QString surveyGapsText(const PriceSurvey& survey) {
    const QList<UnplannedPrice> uncounted = survey.uncounted();
    return joinedSentences(
        {uncounted.isEmpty()
             ? QString()
             : Tr::tr("No plan has %1, and who pays could not be checked.").arg(priceIdsText(uncounted)),
         survey.whyUnlisted.isEmpty() ? QString() : Tr::tr("Stripe's list of prices could not be checked."),
         distinct({survey.whyUncounted, survey.whyUnlisted}).join(' ')});
}

} // namespace

QString paidPricesCheckText(const PriceSurvey& survey, CheckResult result) {
    if (result == CheckResult::Fine) {
        return Tr::tr("No reader was found to pay for a subscription that has no plan.");
    }
    QStringList sentences;
    for (const UnplannedPrice& price : survey.paid()) {
        const QString payers = Tr::tr("%Ln live subscriptions", nullptr, price.unserved);
        sentences.append((price.more ? Tr::tr("No plan has %1, the price of at least %2.")
                                     : Tr::tr("No plan has %1, the price of %2."))
                             .arg(price.id, payers));
    }
    return joinedSentences(sentences << surveyGapsText(survey));
}

QString unsoldPricesCheckText(const PriceSurvey& survey, CheckResult result) {
    if (result == CheckResult::Fine) {
        return survey.paid().isEmpty() ? Tr::tr("Our products offer no new price that lacks a plan.")
                                       : Tr::tr("Our products have no further price that lacks a plan.");
    }
    const QList<UnplannedPrice> unsold = survey.unsold();
    return joinedSentences({unsold.isEmpty() ? QString()
                                             : Tr::tr("On sale for our products, with no plan and no subscriber yet: "
                                                      "%1. A buyer would get no access.")
                                                   .arg(priceIdsText(unsold)),
                            surveyGapsText(survey)});
}

QString priceIdsText(const QList<UnplannedPrice>& prices) {
    constexpr qsizetype mostNamed = 10;
    QStringList ids;
    for (const UnplannedPrice& price : prices.mid(0, mostNamed)) {
        ids.append(price.id);
    }
    return prices.size() > mostNamed
               ? Tr::tr("%1 and %2 more").arg(ids.join(", "), numberText(prices.size() - mostNamed))
               : ids.join(", ");
}

} // namespace readerdesk
