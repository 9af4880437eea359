#include "models/workflows/runs/survey.h"

#include "models/domain/stripe/list_plan.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/store/source/run_reads.h"
#include "models/workflows/runs/unpaid_flags.h"
#include "models/workflows/session/guards.h"

#include <QRegularExpression>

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
    const Rules rules = context.rules();
    const auto sidesOf = [&](const Reader& reader) -> Sides& {
        if (!byReader.contains(reader.id.text())) {
            byReader.insert(reader.id.text(), {{reader, rows.value(reader.id)}});
        }
        return byReader[reader.id.text()].sides;
    };
    for (const OwnerClues& each : std::as_const(clues)) {
        const QString& id = each.subscriptionId;
        const Reader* owner = owners.ownerOf(each);
        // A reader's one row is right to give access, whatever became of their other subscriptions.
        if (owner && found.sawPayment(owner->id) && !rowOf(rows.value(owner->id), id) &&
            found.differing().contains(id) && !stripeGrants(found.differing()[id], rules)) {
            continue;
        }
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

/// Nominates those whose flag is on although no subscription of theirs was seen to be paid.
void nominateFlags(Context& context, RunScope scope, const QStringList& heldCustomers, Screening& screening,
                   QMap<QString, Nominee>& byReader) {
    QList<OwnerClues> clues;
    for (const QString& id : heldCustomers) {
        clues.append({.customerId = id});
    }
    ReaderIds ids = scope == RunScope::All
                        ? store::readFlaggedReaders(context.store())
                        : store::readOwners(context.store(), context.installation(), clues).readers.keys();
    ids.removeIf([&](const ReaderId& id) { return screening.sawPayment(id) || byReader.contains(id.text()); });
    const UnpaidFlags found = checkFlags(context, ids, scope == RunScope::Recent || screening.sawAnyPayment());
    for (const QString& id : found.checked) {
        screening.takeOnTrust(id);
    }
    for (const Sides& sides : found.differing) {
        byReader.insert(sides.reader.id.text(), {sides});
    }
}

} // namespace

Survey survey(Context& context, RunScope scope, const QStringList& held) {
    Survey found{.freshSince = context.now() - inFlightPeriod};
    context.stripe().budget().patient = true;
    requireOurMode(context);
    if (!context.endpointId().isEmpty()) {
        found.endpoint = requireOurAccount(context);
    }
    const Instant since = context.now() - recentPeriod;
    const RowsOfNote rows = readRowsOfNote(context, scope, since);
    // A flag with no subscription behind it is held by its customer's id.
    QStringList heldSubscriptions = held;
    heldSubscriptions.removeIf([](const QString& id) { return id.startsWith(u"cus_"); });
    Screening screening(context, scope, rows.live);
    if (scope == RunScope::All) {
        screening.screenList(allTime);
        for (const QString& clock : context.stripe().testClocks()) {
            screening.screenList(allTime, {{"test_clock", clock}});
        }
        screening.screenEach(rows.live);
    } else {
        const RecentChanges recent = readRecentChanges(
            context, since, rows.ranOut + QSet(heldSubscriptions.cbegin(), heldSubscriptions.cend()), screening);
        found.events = recent.events;
        screening.screenList({fromUnix(toUnix(since)), allTime.until});
        screening.screenEach(recent.subscriptions + rows.changed);
    }

    const QStringList ids = screening.differing().keys() + screening.vanished() + screening.unread().keys();
    QMap<QString, Nominee> byReader;
    for (qsizetype first = 0; first < ids.size(); first += differencesPerRead) {
        nominate(context, screening, ids.mid(first, differencesPerRead), byReader);
    }
    // A subscription can differ alone and agree beside the reader's other rows.
    const Rules rules = context.rules();
    byReader.removeIf([&](const auto& each) { return !compare(each.value().sides, rules).differs(); });
    if (rules.vocabulary.traits.oneRowPerReader) {
        nominateFlags(context, scope, held.filter(QRegularExpression("^cus_")), screening, byReader);
    }
    found.checked = screening.checked();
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
        subscriptions[sides.reader.id].removeAll(QString());
    }
    subscriptions.remove({});
    const auto ids = store::readSubscriptionEventIds(context.store(), context.installation(), subscriptions);
    for (qsizetype index = first; index < end; ++index) {
        nominees[index].storedEventIds = ids.value(nominees[index].sides.reader.id);
    }
}

} // namespace readerdesk::workflows
