#include "models/domain/repair/comparison.h"

#include "models/domain/repair/courtesy.h"

#include <algorithm>

namespace readerdesk {
namespace {

/// For a row that has no subscription among the reader's.
Finding compareLoneRow(const SubscriptionRow& row, const QSet<QString>& vanished, const Sides& sides,
                       const Rules& rules) {
    if (sides.disowned.contains(row.stripeId)) {
        return endingOf(row, row.stripeId, nullptr, linkWithdrawn, rules);
    }
    const bool isLive = !row.state.isCanceled() || rules.access.grants(row, rules.now);
    return isLive && vanished.contains(row.stripeId) ? Finding(Hold{row.stripeId, Obstacle::Vanished}) : Finding();
}

/// Of two that want one plan, the one that gives access gets it, and otherwise the older.
QList<const StripeSubscription*> readInOrderOfClaim(const Sides& sides, const Rules& rules) {
    std::vector<std::tuple<bool, MaybeInstant, QString, const StripeSubscription*>> ranked;
    for (const StripeSubscription& each : sides.subscriptions) {
        if (!sides.unread.contains(each.id)) {
            ranked.emplace_back(!stripeGrants(each, rules), each.created, each.id, &each);
        }
    }
    std::ranges::sort(ranked);
    QList<const StripeSubscription*> ordered;
    for (const auto& each : ranked) {
        ordered.append(std::get<3>(each));
    }
    return ordered;
}

} // namespace

bool Comparison::revokes() const {
    return std::ranges::any_of(changes, &Change::revokes);
}

bool Comparison::holds(Obstacle obstacle) const {
    return std::ranges::count(held, obstacle, &Hold::obstacle) > 0;
}

QList<Change> Comparison::allChanges() const {
    QList<Change> all = changes;
    for (const Hold& hold : held) {
        if (hold.change) {
            all.append(*hold.change);
        }
    }
    return all;
}

Comparison compare(const Sides& sides, const Rules& rules) {
    Comparison comparison{
        .checked = static_cast<int>(sides.subscriptions.size() + sides.vanished.size() + sides.misplaced.size())};
    const auto keep = [&](const Finding& finding) {
        if (const Hold* hold = std::get_if<Hold>(&finding)) {
            comparison.held.append(*hold);
        } else if (const Change* change = std::get_if<Change>(&finding)) {
            comparison.changes.append(*change);
        }
    };
    const Finder finder(sides, rules);
    const QList<const StripeSubscription*> subscriptions = readInOrderOfClaim(sides, rules);
    Courtesy courtesy = standingCourtesy(sides.decisions, sides.rows, rules);
    if (courtesy && sides.disowned.contains(courtesy.row->stripeId)) {
        courtesy = {};
    }
    if (courtesy) {
        keep(findingOf(courtesy, sides, rules));
    }
    if (!rules.vocabulary.traits.oneRowPerReader) {
        for (const StripeSubscription* subscription : subscriptions) {
            keep(courtesy && courtesy.row->stripeId == subscription->id ? Finding() : finder.of(*subscription));
        }
    } else if (!courtesy) {
        keep(finder.ofWholeReader(subscriptions));
    }
    QSet<QString> atStripe;
    for (const StripeSubscription& subscription : sides.subscriptions) {
        atStripe.insert(subscription.id);
    }
    const QSet<QString> vanished(sides.vanished.cbegin(), sides.vanished.cend());
    const bool isRewritten = rules.vocabulary.traits.oneRowPerReader && !comparison.changes.isEmpty();
    for (const SubscriptionRow& row : sides.rows) {
        if (!atStripe.contains(row.stripeId) && !row.isGift && !isRewritten && &row != courtesy.row) {
            keep(compareLoneRow(row, vanished, sides, rules));
        }
    }
    for (const auto& [id, trouble] : sides.unread.asKeyValueRange()) {
        keep(Hold{id, Obstacle::Unread, trouble});
    }
    for (const QString& id : sides.misplaced) {
        keep(Hold{id, Obstacle::Misplaced});
    }
    return comparison;
}

Comparison allHeld(Comparison comparison, Obstacle obstacle, const QString& about) {
    for (const Change& change : std::exchange(comparison.changes, {})) {
        comparison.held.append(holdBack(change, obstacle, about));
    }
    return comparison;
}

} // namespace readerdesk
