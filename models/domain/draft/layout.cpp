#include "models/domain/draft/layout.h"

#include "models/domain/draft/payers.h"

#include <array>

namespace readerdesk {
namespace {

constexpr std::array accessParts = {Part::Flag, Part::Status, Part::PaidUntil, Part::PlanName};

QMap<Part, Guess> columnsOfHolder(const SiteTable& table, const Sample& sample) {
    QMap<Part, Guess> parts;
    for (const Part part : valuesOf<Part>()) {
        if (const Guess guess = bestColumn(table, part, sample); guess && part != Part::Email && part != Part::Title) {
            parts.insert(part, guess);
        }
    }
    const auto yields = [&](Part weaker, Part stronger) {
        if (parts.contains(stronger) && parts.value(weaker).place == parts.value(stronger).place) {
            parts.remove(weaker);
        }
    };
    yields(Part::PlanName, Part::Price);
    yields(Part::PlanName, Part::Subscription);
    yields(Part::PlanName, Part::Status);
    // Beside a status or a flag, the period's end is a copy of Stripe's. Alone, it is what gives access.
    if (parts.contains(Part::Status) || parts.contains(Part::Flag)) {
        yields(Part::PaidUntil, Part::PeriodEnd);
    }
    yields(Part::PeriodEnd, Part::PaidUntil);
    return parts;
}

int weightAsHolder(const Layout& layout) {
    const auto weight = [&](Part part) { return layout.parts.value(part).weight; };
    int strongest = 0;
    for (const Part part : accessParts) {
        strongest = std::max(strongest, std::min(weight(part), 5));
    }
    const bool tied = layout.customer || layout.furtherCustomer || layout.at(Part::Subscription);
    if (strongest == 0 || !tied) {
        return 0;
    }
    return strongest + weight(Part::Subscription) + weight(Part::Status) + (layout.at(Part::Customer) ? 2 : 0) +
           (natureOf(*layout.holder) == TableNature::Subscriptions ? 6 : 0);
}

void findPlans(Layout& layout, const QList<SiteTable>& tables, const Sample& sample) {
    for (const TableLink& link : linksFrom(*layout.holder, tables)) {
        const bool isPrice = link.from == layout.at(Part::Price);
        if (natureOf(*link.to.table) != TableNature::Plans ||
            (isPrice ? !link.declared : bool(layout.at(Part::Price)))) {
            continue;
        }
        const Guess price =
            isPrice ? Guess{link.to, Ground::Key, 1, {}} : bestColumn(*link.to.table, Part::Price, sample);
        if (price) {
            layout.plan = link;
            layout.planPrices = QList{price.place} + price.rivals;
            layout.planTitle = bestColumn(*link.to.table, Part::Title, sample).place;
            layout.parts.insert(Part::Price, link.guess());
            if (layout.at(Part::PlanName) == link.from && layout.decisive != Part::PlanName) {
                layout.parts.remove(Part::PlanName);
            }
            return;
        }
    }
}

void noteValues(Layout& layout, const Sample& sample) {
    if (const Place status = layout.at(Part::Status)) {
        for (const QString& value : knownValues(*status.column, sample)) {
            layout.statuses.insert(value, stripeStatusOf(value));
        }
    }
    if (const Place plan = layout.at(Part::PlanName)) {
        // Whatever it is called, the plan that a new reader gets is not paid for.
        const auto first = layout.holderIsReaders() ? defaultValue(*plan.column) : std::nullopt;
        layout.freePlans = first ? QStringList(*first) : QStringList();
        for (const QString& name : knownValues(*plan.column, sample)) {
            if (name != first) {
                (soundsFree(name) ? layout.freePlans : layout.paidPlans).append(name);
            }
        }
    }
    for (const Guess& guess : std::as_const(layout.parts)) {
        const SiteColumn* column = guess.place.column;
        const QStringList values = sample.value(column).keys();
        constexpr qint64 beyondSeconds = 100'000'000'000;
        if (kindOf(*column) == ValueKind::Integer &&
            (NameWords(column->name).has("ms|milli") ||
             std::ranges::any_of(values, [](const QString& value) { return value.toLongLong() > beyondSeconds; }))) {
            layout.inMilliseconds.append(column);
        }
    }
}

bool hasAccessPart(const QMap<Part, Guess>& parts) {
    return std::ranges::any_of(accessParts, [&](Part part) { return parts.contains(part); });
}

} // namespace

LayoutShape Layout::shape() const {
    return !holderIsReaders() && at(Part::Subscription) && (!oneRowPerReader || decisive == Part::Status)
               ? LayoutShape::SubscriptionsTable
           : decisive == Part::Status    ? LayoutShape::StatusColumns
           : decisive == Part::Flag      ? LayoutShape::Flag
           : decisive == Part::PaidUntil ? LayoutShape::PaidUntil
                                         : LayoutShape::PlanName;
}

std::optional<Layout> guessLayout(const QList<SiteTable>& tables, const Sample& sample) {
    std::optional<Layout> best;
    for (const SiteTable& table : tables) {
        if (natureOf(table) == TableNature::Unrelated || natureOf(table) == TableNature::Plans) {
            continue;
        }
        Layout layout;
        layout.holder = &table;
        layout.parts = columnsOfHolder(table, sample);
        if (hasAccessPart(layout.parts) && findPayers(layout, tables, sample) &&
            weightAsHolder(layout) > (best ? weightAsHolder(*best) : 0)) {
            best = layout;
        }
    }
    if (best) {
        best->decisive = *std::ranges::find_if(accessParts, [&](Part part) { return best->parts.contains(part); });
        findPlans(*best, tables, sample);
        noteValues(*best, sample);
    }
    return best;
}

LayoutGaps findGaps(const QList<SiteTable>& tables, const Sample& sample) {
    LayoutGaps gaps;
    for (const SiteTable& table : tables) {
        const auto note = [&](QList<Place>& list, const auto& parts) {
            for (const Part part : parts) {
                if (const Guess guess = bestColumn(table, part, sample); guess && !list.contains(guess.place)) {
                    list.append(guess.place);
                }
            }
        };
        if (natureOf(table) != TableNature::Unrelated) {
            note(gaps.emails, std::array{Part::Email});
            note(gaps.stripeIds, std::array{Part::Customer, Part::Subscription});
            note(gaps.states, accessParts);
        }
    }
    return gaps;
}

QList<std::pair<Part, Guess>> guessesOf(const Layout& layout) {
    QList<std::pair<Part, Guess>> guesses = {{Part::Reader, layout.reader},
                                             {Part::Title, layout.title},
                                             {Part::Member, layout.members.team.guess()},
                                             {Part::Email, layout.email},
                                             {Part::Email, layout.members.email},
                                             {Part::Customer, layout.customer},
                                             {Part::Customer, layout.furtherCustomer},
                                             {Part::Owner, layout.owner.guess()}};
    for (const auto& [part, guess] : layout.parts.asKeyValueRange()) {
        if (part != Part::Customer && part != Part::CreatedAt) {
            guesses.append({part, guess});
        }
    }
    guesses.removeIf([](const std::pair<Part, Guess>& guess) { return !guess.second; });
    return guesses;
}

} // namespace readerdesk
