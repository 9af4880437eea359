#include "models/items/sample_table.h"

#include "models/wording/source/fields.h"

namespace readerdesk::items {
namespace {

Tone toneOfStanding(const JudgedReader& judged) {
    switch (judged.standing) {
    case Standing::Agrees: return Tone::Good;
    case Standing::LockedOut: return Tone::Problem;
    case Standing::NotPaying: return Tone::Warning;
    default: return Tone::Neutral;
    }
}

} // namespace

QList<JudgedReader> judgedReaders(const QList<SampledReader>& sample, const Rules& rules) {
    QList<JudgedReader> judged;
    for (const SampledReader& sampled : sample) {
        QStringList atSite;
        QStringList atStripe;
        for (const SubscriptionRow& row : sampled.rows) {
            // A flag's status is our own word for it.
            if (!row.stripeId.isEmpty() && rules.vocabulary.stores.contains(Field::Status)) {
                atSite.append(statusText(row.state.status));
            }
        }
        for (const StripeSubscription& subscription : sampled.subscriptions) {
            atStripe.append(statusText(subscription.status));
        }
        const bool asked = sampled.askedIds.size() > sampled.unknownIds.size();
        judged.append({sampled.reader, rules.access.grantsAny(sampled.rows, rules.now), distinct(atSite).join(", "),
                       asked && atStripe.isEmpty() ? Tr::tr("no subscription") : distinct(atStripe).join(", "),
                       standingOf(sampled, rules)});
    }
    std::ranges::stable_sort(judged, std::greater(), [](const JudgedReader& each) {
        return std::tuple(each.standing == Standing::LockedOut, each.standing == Standing::NotPaying, each.hasAccess);
    });
    return judged;
}

QList<Column<JudgedReader>> judgedReaderColumns() {
    return {{.key = "reader",
             .title = Tr::tr("Reader"),
             .text = [](const JudgedReader& r) { return r.reader.name(); },
             .width = 32},
            {.key = "at_site",
             .title = Tr::tr("At the site"),
             .text =
                 [](const JudgedReader& r) {
                     const QString access = r.hasAccess ? Tr::tr("Has access") : Tr::tr("No access");
                     return r.atSite.isEmpty() ? access : Tr::tr("%1 (%2)").arg(access, r.atSite);
                 },
             .width = 22},
            {.key = "at_stripe", .title = Tr::tr("At Stripe"), .text = &JudgedReader::atStripe, .width = 16},
            {.key = "standing",
             .title = Tr::tr("Comparison"),
             .text = [](const JudgedReader& r) { return labelOf(r.standing); },
             .tone = toneOfStanding,
             .width = 28}};
}

} // namespace readerdesk::items
