#include "ui/reader/subscriptions_sheet.h"

#include "models/wording/reader/subscription_pair_text.h"
#include "ui/reader/link_button.h"

namespace readerdesk::ui {

Sheet* subscriptionsSheet(const workflows::ReaderReport& report, Zone zone) {
    constexpr qsizetype mostOfACustomer = 12;
    const ReaderFacts& facts = report.facts;
    const bool verified = facts.stripe.has_value();
    const QList<CustomerSubscriptions> customers = subscriptionsByCustomer(facts, report.verdict);
    auto* sheet = new Sheet;
    for (const CustomerSubscriptions& customer : customers) {
        sheet->addHeading(customerHeading(customer, verified), 1.1);
        for (const SubscriptionPair& pair : customer.pairs.mid(0, mostOfACustomer)) {
            Sheet* card = sheet->addCard(pair.differs ? std::optional(Tone::Warning) : std::nullopt);
            card->addHeading(pairHeading(pair, facts.rules.catalogue));
            const bool agrees = pair.atStripe && !customer.tie && !pair.isAnotherProduct;
            card->addNote(pair.differs ? Tone::Warning
                          : agrees     ? Tone::Good
                                       : Tone::Neutral,
                          pairStandingText(pair, customer, verified));
            QList<FieldChange> fields = pairFields(pair, facts, zone);
            for (FieldChange& field : fields) {
                field.label = field.changed ? Tr::tr("%1 ≠").arg(field.label) : field.label;
            }
            card->addFields(fields, Tr::tr("The site"), Tr::tr("Stripe"));
            if (pair.atStripe) {
                card->add(stripeLink(Tr::tr("Open in Stripe"), pair.id, report.dashboard));
            }
        }
        if (const qsizetype more = customer.pairs.size() - mostOfACustomer; more > 0) {
            sheet->addAside(Tr::tr("… and %Ln more, which “readerdesk subscriptions” lists.", nullptr, more));
        } else if (customer.pairs.isEmpty()) {
            sheet->addAside(Tr::tr("No subscription."));
        }
    }
    if (customers.isEmpty()) {
        sheet->addAside(Tr::tr("No subscription and no Stripe customer was seen for this reader."));
    }
    return sheet;
}

} // namespace readerdesk::ui
