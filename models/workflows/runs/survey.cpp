#include "models/workflows/runs/survey.h"

#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/store/source/run_reads.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {
namespace {

constexpr qsizetype differencesPerRead = 1000;

struct RowsOfNote {
    QSet<QString> live;
    QSet<QString> changed;
    QSet<QString> ranOut;
};

RowsOfNote readRowsOfNote(const Context& context, RunScope scope, Instant since) {
    RowsOfNote rows;
    store::forEachRowStanding(context.store(), since, [&](const store::RowStanding& row) {
        if (row.live) {
            rows.live.insert(row.subscriptionId);
        }
        if (scope == RunScope::Recent && (row.changed || row.ranOut)) {
            (row.ranOut ? rows.ranOut : rows.changed).insert(row.subscriptionId);
        }
    });
    return rows;
}

/// Sorts these findings by reader, with all of each reader's rows.
void nominate(Context& context, const Screening& found, const QStringList& ids, QMap<QString, Nominee>& byReader) {
    QList<OwnerClues> clues;
    for (const QString& id : ids) {
        clues.append(found.differing().contains(id) ? cluesOf(found.differing()[id], context.vocabulary())
                                                    : OwnerClues{id});
    }
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    const auto rows = store::readSubscriptions(context.store(), owners.readers.keys());
    const auto sidesOf = [&](const Reader& reader) -> Sides& {
        if (!byReader.contains(reader.id.text())) {
            byReader.insert(reader.id.text(), {{reader, rows.value(reader.id)}});
        }
        return byReader[reader.id.text()].sides;
    };
    for (const OwnerClues& each : std::as_const(clues)) {
        const QString& id = each.subscriptionId;
        const Reader* owner = owners.ownerOf(each);
        Sides& sides = owner ? sidesOf(*owner) : byReader[id].sides;
        if (found.differing().contains(id)) {
            sides.subscriptions.append(found.differing()[id]);
            const ReaderId rival = rivalClaimant(sides.subscriptions.last(), owners, context.vocabulary());
            if (!rival.isEmpty()) {
                sidesOf(owners.readers[rival]).misplaced.append(id);
            }
        } else if (found.unread().contains(id)) {
            sides.unread.insert(id, found.unread()[id]);
        } else {
            sides.vanished.append(id);
        }
    }
}

} // namespace

Survey survey(Context& context, RunScope scope, const QStringList& held) {
    Survey found{.freshSince = context.now() - inFlightPeriod};
    requireOurMode(context);
    if (!context.endpointId().isEmpty()) {
        found.endpoint = requireOurAccount(context);
    }
    const Instant since = context.now() - recentPeriod;
    const RowsOfNote rows = readRowsOfNote(context, scope, since);
    Screening screening(context, scope, rows.live);
    if (scope == RunScope::All) {
        screening.screenList({});
        screening.screenEach(rows.live);
    } else {
        const RecentChanges recent =
            readRecentChanges(context, since, rows.ranOut + QSet(held.cbegin(), held.cend()), screening);
        found.events = recent.events;
        screening.screenList({{"created[gte]", QString::number(toUnix(since))}});
        screening.screenEach(recent.subscriptions + rows.changed);
    }
    found.checked = screening.checked();

    const QStringList ids = screening.differing().keys() + screening.vanished() + screening.unread().keys();
    QMap<QString, Nominee> byReader;
    for (qsizetype first = 0; first < ids.size(); first += differencesPerRead) {
        nominate(context, screening, ids.mid(first, differencesPerRead), byReader);
    }
    if (context.installation().ledgerReadable) {
        for (const ReaderId& id : store::readUnlinkedWithRows(context.store())) {
            byReader[id.text()].sides.reader.id = id;
            byReader[id.text()].suspect = true;
        }
    }
    found.nominees = byReader.values();
    if (!found.nominees.isEmpty()) {
        found.withEvents = subscriptionsChangedSince(context, found.freshSince);
    }
    return found;
}

void findStoredEvents(Context& context, QList<Nominee>& nominees, qsizetype first) {
    const qsizetype end = std::min(first + mostCausesInARun, nominees.size());
    QHash<ReaderId, QStringList> subscriptions;
    for (qsizetype index = first; index < end; ++index) {
        const Sides& sides = nominees[index].sides;
        const auto into = std::back_inserter(subscriptions[sides.reader.id]);
        std::ranges::transform(sides.rows, into, &SubscriptionRow::stripeId);
        std::ranges::transform(sides.subscriptions, into, &StripeSubscription::id);
    }
    subscriptions.remove({});
    const auto ids = store::readSubscriptionEventIds(context.store(), context.installation(), subscriptions);
    for (qsizetype index = first; index < end; ++index) {
        nominees[index].storedEventIds = ids.value(nominees[index].sides.reader.id);
    }
}

} // namespace readerdesk::workflows
