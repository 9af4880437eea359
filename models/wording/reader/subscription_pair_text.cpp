#include "models/wording/reader/subscription_pair_text.h"

#include "models/core/text.h"

namespace readerdesk {

QString customerHeading(const CustomerSubscriptions& customer, bool stripeWasRead) {
    if (customer.customerId.isEmpty()) {
        return stripeWasRead ? Tr::tr("On the site only") : Tr::tr("On the site");
    }
    return customer.tie ? Tr::tr("%1 %2, and is not linked").arg(customer.customerId, labelOf(*customer.tie))
                        : Tr::tr("Stripe customer %1").arg(customer.customerId);
}

QString pairHeading(const SubscriptionPair& pair, const Catalogue& catalogue) {
    const QString plan =
        pair.atStripe ? planText(catalogue, *pair.atStripe) : planText(catalogue, pair.atSite->state.planId);
    return pair.id.isEmpty() ? plan : Tr::tr("%1 (%2)").arg(plan, pair.id);
}

QString pairStandingText(const SubscriptionPair& pair, const CustomerSubscriptions& customer, bool stripeWasRead) {
    if (!stripeWasRead) {
        return Tr::tr("Not checked with Stripe.");
    }
    if (pair.isAnotherProduct) {
        return Tr::tr("Another product of this Stripe account. It has no bearing on access.");
    }
    if (customer.tie) {
        return Tr::tr("It gives no access unless an engineer links this customer.");
    }
    if (pair.differs) {
        return Tr::tr("The site and Stripe differ.");
    }
    return pair.atStripe ? Tr::tr("The site and Stripe agree.") : QString();
}

QList<FieldChange> pairFields(const SubscriptionPair& pair, const ReaderFacts& facts, Zone zone) {
    const Catalogue& catalogue = facts.rules.catalogue;
    QJsonObject theirs;
    if (pair.atStripe) {
        theirs = stateAtStripe(*pair.atStripe, facts.rules).toJson();
        theirs["status"] = pair.atStripe->status;
    }
    const QList<FieldChange> all = describeFields(
        pair.atSite ? std::optional(pair.atSite->state.toJson()) : std::nullopt, theirs, catalogue, zone);
    QList<FieldChange> fields;
    for (const Field field : valuesOf<Field>()) {
        FieldChange shown = all.at(static_cast<qsizetype>(field));
        const bool stored = facts.rules.vocabulary.stores.contains(field);
        shown.changed &= pair.differs && stored;
        if (!stored && pair.atSite) {
            shown.before = Tr::tr("not stored");
        }
        if (!pair.atStripe) {
            shown.after = facts.stripe ? Tr::tr("no record") : Tr::tr("not checked");
        } else if (field == Field::Plan) {
            shown.after = planText(catalogue, *pair.atStripe);
        }
        fields.append(shown);
    }
    return fields;
}

} // namespace readerdesk
