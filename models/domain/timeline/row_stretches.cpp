#include "models/domain/timeline/row_stretches.h"

#include "models/domain/desk/decision.h"
#include "models/domain/reader/cause.h"

#include <QSet>

namespace readerdesk {
namespace {

/// A row as we saw it at one moment.
struct RowSeen {
    Instant at;
    SubscriptionState state;
    MaybeInstant writtenAt;
    std::optional<bool> grants; ///< The site's own answer
    bool isOverwritten = false;
};

/// The last write is known to have held only when it was made.
void loseSightOfRow(QList<RowStretch>& stretches, Instant until) {
    stretches.append({.from = std::min(stretches.last().from + 1s, until), .known = false});
}

/// The row has the last word, whether or not a recorded change explains it.
void seeBesideOutbox(QList<RowStretch>& stretches, const RowSeen& row, const AccessRule& rule) {
    if (stretches.isEmpty()) {
        const Instant written = row.writtenAt.value_or(row.at - 1s);
        stretches.append({std::min(written, row.state.period.start.value_or(written)), row.state});
        return;
    }
    const RowStretch last = stretches.last();
    const bool sameEnd = !last.state.period.end || last.state.period.end == row.state.period.end;
    if ((last.state.status.isEmpty() || last.state.status == row.state.status) && sameEnd) {
        stretches.last().state = row.state;
    } else if (row.writtenAt > last.from + 1s) {
        stretches.append({.from = *row.writtenAt, .state = row.state, .recorded = false});
    } else if (!row.isOverwritten) {
        stretches.append({.from = std::max(row.at, last.from), .state = row.state, .dated = false, .recorded = false});
    } else if (rule.grants(last.state, row.at) && !rule.grants(row.state, row.at)) {
        loseSightOfRow(stretches, row.at);
    }
}

/// Where the site's own writes leave no record, nothing is known of a row before its last one.
void seeWithoutOutbox(QList<RowStretch>& stretches, const RowSeen& row, const AccessRule& rule) {
    const SubscriptionState left = stretches.isEmpty() ? SubscriptionState() : stretches.last().state;
    if (!stretches.isEmpty() && left.status == row.state.status &&
        (!row.state.period.end || left.period.end == row.state.period.end)) {
        stretches.last().state = row.state;
    } else {
        const MaybeInstant begun = rule.statuses.contains(row.state.status) ? row.state.period.start : std::nullopt;
        Instant from = std::min(row.writtenAt.value_or(begun.value_or(row.at)), row.at);
        if (stretches.isEmpty()) {
            stretches.append(RowStretch{.known = false});
        } else {
            loseSightOfRow(stretches, row.at);
        }
        from = std::max(from, stretches.last().from);
        stretches.append({from, row.state});
    }
    // Since when the site's rule has gone against its row cannot be told.
    if (row.grants && *row.grants != rule.grants(row.state, row.at)) {
        stretches.last().known = false;
        stretches.append({row.at, {.status = *row.grants ? rule.statuses.value(0) : QString()}});
    }
}

void seeRow(QList<RowStretch>& stretches, const RowSeen& row, const Rules& rules) {
    (rules.vocabulary.hasOutbox ? seeBesideOutbox : seeWithoutOutbox)(stretches, row, rules.access);
}

void seeWhatWasOverwritten(QList<RowStretch>& stretches, const TimelineEntry& entry, const Rules& rules) {
    const EntitlementChange& change = *entry.change;
    if (change.before) {
        seeRow(stretches,
               {entry.at, SubscriptionState::fromJson(*change.before), change.beforeSince, change.beforeGrants, true},
               rules);
    } else if (!stretches.isEmpty() && rules.access.grants(stretches.last().state, entry.at)) {
        loseSightOfRow(stretches, entry.at); // It was deleted
    } else if (stretches.isEmpty() && change.cause == codeOf(Cause::ChangedOutsideBilling)) {
        stretches.append(RowStretch{.known = false}); // And its history with it
    }
}

} // namespace

QMap<QString, QList<RowStretch>> stretchesOfRows(const QList<TimelineEntry>& changes, const ReaderFacts& facts) {
    const Rules& rules = facts.rules;
    const QList<SubscriptionRow>& rows = facts.stored.rows;
    const auto keyOf = [](const SubscriptionRow& row) { return row.stripeId.isEmpty() ? row.id : row.stripeId; };
    const bool oneRow = rules.vocabulary.traits.oneRowPerReader && !rules.vocabulary.hasOutbox && !rows.isEmpty();
    QMap<QString, QList<RowStretch>> stretches;
    for (const TimelineEntry& entry : changes) {
        const EntitlementChange& change = *entry.change;
        if (change.subscriptionId.isEmpty()) {
            continue;
        }
        QList<RowStretch>& ofRow = stretches[oneRow ? keyOf(rows.first()) : change.subscriptionId];
        if (!entry.outbox) {
            seeWhatWasOverwritten(ofRow, entry, rules);
        }
        ofRow.append({.from = entry.at,
                      .state = SubscriptionState::fromJson(change.after),
                      .isCourtesy = change.reasonCode == QLatin1String(courtesyGiven)});
    }
    QSet<QString> present;
    for (const SubscriptionRow& row : rows) {
        present.insert(keyOf(row));
        seeRow(stretches[keyOf(row)], {rules.now, row.state, row.updatedAt, row.grants}, rules);
    }
    // A row that was deleted, or has gone to another reader, counts only if we saw its access end.
    stretches.removeIf([&](const auto& each) {
        return !present.contains(each.key()) && rules.access.statuses.contains(each.value().last().state.status);
    });
    return stretches;
}

} // namespace readerdesk
