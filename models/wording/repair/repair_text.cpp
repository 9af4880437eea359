#include "models/wording/repair/repair_text.h"

#include "models/core/text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

/// `name` is the subscription whose obstacle it is.
QString obstacleText(const Hold& hold, const QString& name, const Voice& voice) {
    using enum Obstacle;
    const QString& about = hold.about;
    switch (hold.obstacle) {
    case PriceWithoutPlan: return Tr::tr("The site has no plan for the price of %1: %2.").arg(name, about);
    case NoReader:
        return Tr::tr("Stripe has %1 under the customer %2, who is none of the site's readers. If you know the reader, "
                      "link that customer to them.")
            .arg(name, about);
    case Vanished: return Tr::tr("The site has %1, and Stripe does not know it.").arg(name);
    case StatusNotStorable:
        return Tr::tr("At Stripe, %1 is %2, which the site cannot store.").arg(name, statusText(about));
    case NotAnAccount:
        return Tr::tr("The site keeps subscriptions only for accounts, and the reader who has %1 is a single user.")
            .arg(name);
    case SecondOnPlan:
        return Tr::tr("Stripe has %1 as a second subscription on the plan of %2, and the site can store only one.")
            .arg(name, voice.subscription(about));
    case Misplaced: return Tr::tr("Stripe has %1 as this reader's, and the site as another reader's.").arg(name);
    case EndlessRow:
        return Tr::tr("The site stores no end for %1, so it gives access, although its period has run out at Stripe, "
                      "where it is %2.")
            .arg(name, statusText(about));
    case Unread: return Tr::tr("Stripe gave no answer about %1, so it was left as it is. %2").arg(name, about);
    case HiddenByNewer:
        return Tr::tr("The site has %1 as Stripe has, and gives no access on it. It also has the newer %2, which gives "
                      "none, and its rule seems to go by that one. No write to %1 would help.")
            .arg(name, voice.subscription(about));
    case CollectionPaused:
        return Tr::tr("Payment collection on %1 is paused at Stripe, and the site's own rule gives no access on it. No "
                      "write would help while the pause lasts.")
            .arg(name);
    case FurtherCustomer:
        return Tr::tr("Stripe has %1 under %2, which is not the reader's main Stripe customer on the site, whose own "
                      "rule gives "
                      "no access on it.")
            .arg(name, about);
    case SiteGrants:
        return Tr::tr("The site has %1 as %2, as Stripe has, and its own rule gives access all the same.")
            .arg(name, statusText(about));
    case NeverPaid:
        return Tr::tr("The site gives access, and Stripe has no subscription under %1 that was ever paid. It may be a "
                      "gift or a single purchase, so nothing is taken away.")
            .arg(hold.subscriptionId);
    case PaysElsewhere:
        return Tr::tr("Nothing is taken from %1, because the reader may be paying under the Stripe customer %2.")
            .arg(name, about);
    case PaysUnderHeld:
        return Tr::tr("Changing %1 would take access from a reader who pays under %2, which the site does not honour.")
            .arg(name, voice.subscription(about));
    case OthersUnread:
        return Tr::tr("Nothing is taken from %1 until all that the reader may pay for has been read. %2")
            .arg(name, about)
            .trimmed();
    case GivenByHand:
        return Tr::tr("Someone gave access on %1 by hand, so only a person may take it back: reconcile this one "
                      "reader, or exempt the subscription.")
            .arg(name);
    case EndedByHand:
        return Tr::tr(
                   "No event or repair explains why %1 has ended at the site while it runs at Stripe. Staff may have "
                   "ended it on purpose, so only a person may make it live again.")
            .arg(name);
    case Disowned:
        return Tr::tr("The reader has %1 through a link to %2, which has been withdrawn. An engineer ends it by "
                      "unlinking that customer again, or keeps it by linking.")
            .arg(name, about);
    case Exempt:
        return Tr::tr("An engineer has exempted %1 until %2, so nothing is taken away.")
            .arg(name, voice.day(*hold.exemptUntil));
    case Blocked: return Tr::tr("Access is withheld on purpose, so %1 is not granted.").arg(name);
    case CourtesyStands: return Tr::tr("The courtesy access on %1 stands.").arg(name);
    case NeedsEngineer:
        return hold.waitsFor.isEmpty() && !hold.change->revokes()
                   ? Tr::tr("The change to %1 restores no access, so it is left to an engineer.").arg(name)
                   : Tr::tr("The change to %1 takes access away, which only an engineer may do.").arg(name);
    case TooManyRevocations:
        return Tr::tr("The run found more revocations than its limit of %1, and made none of them.").arg(about);
    case TooManyChanges:
        return Tr::tr("The run found more changes than its limit of %1, and made only the extensions.").arg(about);
    case InFlight: return Tr::tr("Stripe has only just changed %1, so it is left to the site.").arg(name);
    case NoStatement:
        return about.isEmpty()
                   ? Tr::tr("Readerdesk has no statement that can write %1 on this site.").arg(name)
                   : Tr::tr("Readerdesk has no statement that can write %1 on this site. Its own sync command can: %2")
                         .arg(name, about);
    case LeftOut: return Tr::tr("The change to %1 was left out.").arg(name);
    case Moved:
        return Tr::tr("The site or Stripe changed in the meantime, so %1 was left as it is. Look again.").arg(name);
    case WriteFailed: break;
    case OutcomeUnknown:
        return Tr::tr("It is not known whether the change to %1 was written. The next run looks again. %2")
            .arg(name, about);
    }
    return about;
}

QString cautionText(const Caution& caution) {
    using enum Caution::Kind;
    const QString& id = caution.subscriptionId;
    switch (caution.kind) {
    case PaysElsewhere:
        return Tr::tr("The Stripe customer %1, who may be this reader, pays for %2. It gives no access until an "
                      "engineer links it, if that is the same person.")
            .arg(caution.customerId, id);
    case UndoesEnding:
        return Tr::tr("The site has %1 as ended, which staff may have done on purpose. This makes it live again.")
            .arg(id);
    case UndoesGift: return Tr::tr("Staff seem to have given access on %1 by hand. This takes it back.").arg(id);
    case CustomerUnknown:
        return Tr::tr("The site does not know the Stripe customer %1 and goes on ignoring its events, so only "
                      "scheduled reconciliation keeps %2 right.")
            .arg(caution.customerId, id);
    case FirstItemUnknown:
        return Tr::tr("The first item of %1 has no plan, so the site goes on ignoring its events, and only scheduled "
                      "reconciliation keeps it right.")
            .arg(id);
    case StaysOpen:
        return Tr::tr("Stripe still owes the site a delivery for this reader, which can overwrite the repair. It stays "
                      "open for up to three days, and every run looks at it again.");
    case MayEndEarly:
        return Tr::tr("The site may end the courtesy early when Stripe next tells it of %1, as after another failed "
                      "payment. If so, give it again.")
            .arg(id);
    case Team: {
        constexpr qsizetype mostNamed = 12;
        const QString named = caution.members.mid(0, mostNamed).join(", ");
        return caution.members.size() > mostNamed
                   ? Tr::tr("This is a team's access. Its members are %1, and others.").arg(named)
                   : Tr::tr("This is a team's access. Its members are %1.").arg(named);
    }
    case SkipsHandler:
    case NoOutboxRow: break;
    }
    const QString skips = caution.skips.isEmpty()
                              ? Tr::tr("A repair writes straight to the site's tables, so whatever else the site does "
                                       "on an event, such as sending a mail or clearing a cache, is not done.")
                              : caution.skips;
    return caution.kind == NoOutboxRow ? Tr::tr("%1 The audit lists what its outbox has not heard.").arg(skips) : skips;
}

} // namespace

QString changeText(const Change& change, const Catalogue& catalogue, Zone zone) {
    const SubscriptionState& after = change.after;
    const QString plan = after.planId.isEmpty() ? Tr::tr("access") : planText(catalogue, after.planId);
    const QString dated = after.period.end && !change.unstored.contains(Field::PeriodEnd)
                              ? Tr::tr("%1 until %2").arg(plan, dayText(*after.period.end, zone))
                              : plan;
    if (change.reasonCode == courtesyGiven) {
        return Tr::tr("Give %1 as a courtesy until %2").arg(plan, dayText(*after.period.end, zone));
    }
    if (change.closesCourtesy()) {
        return change.reasonCode == courtesyEnded ? Tr::tr("End the courtesy access")
                                                  : Tr::tr("Replace the courtesy access with what Stripe has");
    }
    if (after.isCanceled()) {
        return Tr::tr("End %1").arg(plan);
    }
    if (change.kind == ChangeKind::Grant || !change.before) {
        return Tr::tr("Grant %1").arg(dated);
    }
    const SubscriptionState& before = change.before->state;
    if (before.planId != after.planId && !before.planId.isEmpty()) {
        return Tr::tr("Move from %1 to %2").arg(planText(catalogue, before.planId), dated);
    }
    if (change.kind == ChangeKind::Extend) {
        return Tr::tr("Extend %1").arg(dated);
    }
    if (before.status != after.status) {
        return Tr::tr("Mark %1 as %2")
            .arg(after.planId.isEmpty() ? Tr::tr("the subscription") : plan, statusText(after.status));
    }
    return (change.revokes() ? Tr::tr("Shorten to %1") : Tr::tr("Correct the details of %1")).arg(dated);
}

QList<FieldChange> changeFields(const Change& change, const Catalogue& catalogue, Zone zone) {
    const auto before = change.before ? std::optional(change.before->state.toJson()) : std::nullopt;
    const QList<FieldChange> all = describeFields(before, change.after.toJson(), catalogue, zone);
    QList<FieldChange> stored;
    for (const Field field : valuesOf<Field>()) {
        if (!change.unstored.contains(field)) {
            stored.append(all.at(static_cast<qsizetype>(field)));
        }
    }
    return stored;
}

QString holdText(const Hold& hold, const Voice& voice) {
    const QString name = voice.subscription(hold.subscriptionId);
    if (hold.waitsFor.isEmpty()) {
        return obstacleText(hold, name, voice);
    }
    const QString other = voice.subscription(hold.waitsFor);
    return Tr::tr("The change to %1 has to wait for %2. %3").arg(name, other, obstacleText(hold, other, voice));
}

QStringList cautionTexts(const QList<Caution>& cautions) {
    QStringList texts;
    std::ranges::transform(cautions, std::back_inserter(texts), cautionText);
    return texts;
}

} // namespace readerdesk
