#include "models/domain/reader/mending_events.h"

#include "models/domain/repair/resend_plan.h"

namespace readerdesk {
namespace {

/// Each resend is judged against all of the reader's subscriptions, so beyond this many one reconciliation does better.
constexpr qsizetype mostSubscriptionsToResend = 10;

/// The fewer events that the site has handled before are sent again, the less of its own work it repeats.
enum class Choice { Unfinished, Newest, FirstAndNewest };

QList<ResendItem> chosenEvents(Choice choice, const QList<Change>& changes, const Reader& reader,
                               const CaseFile& file) {
    QList<ResendItem> items;
    for (const Change& change : changes) {
        const QList<Witness> witnesses = file.witnessesOf(change.subscriptionId);
        const MaybeInstant absorbed =
            change.before ? absorbedUntil(*change.before, file.rules().vocabulary.traits) : std::nullopt;
        for (const Witness& each : witnesses) {
            const bool isUnfinished = !each.gotThrough() && each.event.created >= absorbed;
            const bool isNewest = &each == &witnesses.last();
            const bool isChosen = choice == Choice::Unfinished ? isUnfinished
                                                               : isNewest || (choice == Choice::FirstAndNewest &&
                                                                              each.event.createsSubscription());
            if (isChosen && each.state) {
                items.append({each.event, true, each.row ? std::optional(*each.row) : std::nullopt, reader});
            }
        }
    }
    return items;
}

QStringList thoseThatMend(QList<ResendItem> items, const Sides& sides, const ReaderFacts& facts) {
    const Endpoint unseen{
        .enabled = true, .enabledEvents = {"*"}, .livemode = items.value(0).event.livemode.value_or(false)};
    const Sides after = assessResends(items, {facts.rules,
                                              facts.stripe->endpoint.value_or(unseen),
                                              {{sides.reader.id, sides}},
                                              {.overrulesStaff = false}})
                            .value(sides.reader.id);
    QStringList ids;
    for (const ResendItem& item : std::as_const(items)) {
        if (item.prospect() == Prospect::ShouldWork) {
            ids.append(item.event.id);
        } else if (item.expectedWrite()) {
            return {};
        }
    }
    return !ids.isEmpty() && decide(after, facts.rules).changes.isEmpty() ? ids : QStringList();
}

} // namespace

QStringList eventsThatWouldMend(const QList<Change>& changes, const Sides& sides, const CaseFile& file) {
    if (changes.size() > mostSubscriptionsToResend) {
        return {};
    }
    for (const Choice choice : {Choice::Unfinished, Choice::Newest, Choice::FirstAndNewest}) {
        if (QStringList ids = thoseThatMend(chosenEvents(choice, changes, sides.reader, file), sides, file.facts());
            !ids.isEmpty()) {
            return ids;
        }
    }
    return {};
}

} // namespace readerdesk
