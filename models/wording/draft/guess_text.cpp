#include "models/wording/draft/guess_text.h"

#include "models/core/text.h"

#include <QRegularExpression>
#include <array>

namespace readerdesk {
namespace {

/// A name or a value of the site's, on one line.
QString shownName(QString name) {
    static const QRegularExpression unprintable(R"([\p{Cc}\p{Cf}\p{Zl}\p{Zp}])");
    return name.replace(unprintable, QString(QChar::ReplacementCharacter));
}

QString shownTable(const SiteTable& table) {
    return shownName(table.schema == u"public" ? table.name : table.schema + '.' + table.name);
}

QString shownPlace(const Place& place) {
    return shownTable(*place.table) + '.' + shownName(place.column->name);
}

QStringList shownPlaces(const QList<Place>& places) {
    QStringList names;
    std::ranges::transform(places, std::back_inserter(names), shownPlace);
    return names;
}

QString shownValues(const QStringList& values) {
    return "“" + shownName(values.join("”, “")) + "”";
}

QStringList repairCaveats(const Layout& layout, const DraftedSql& sql) {
    QStringList caveats;
    if (sql.lacksPlanName) {
        caveats.append(Tr::tr("The tables do not show which plan's name goes with which price, so [repair] is "
                              "commented out. To repair readers here, fill in the names and take the # signs away."));
    } else if (layout.at(Part::PlanName) && layout.decisive != Part::PlanName && layout.paidPlans.size() != 1) {
        caveats.append(Tr::tr("A repair leaves %1 as it is. If the site decides access by it, add it to the update.")
                           .arg(shownPlace(layout.at(Part::PlanName))));
    }
    if (!sql.unfillable.isEmpty()) {
        caveats.append(Tr::tr("There is no insert, because nothing tells what a new row should have in %1. Until you "
                              "add one, a missing row is mended by a resend.")
                           .arg(shownPlaces(sql.unfillable).join(", ")));
    }
    return caveats;
}

} // namespace

QString GuessLine::reason() const {
    return rivals.isEmpty() ? labelOf(ground) : Tr::tr("%1; %2 would also fit").arg(labelOf(ground), rivals.join(", "));
}

QList<GuessLine> guessLines(const Layout& layout) {
    QList<GuessLine> lines;
    for (const auto& [part, guess] : guessesOf(layout)) {
        lines.append({part, shownPlace(guess.place), guess.ground, shownPlaces(guess.rivals)});
    }
    return lines;
}

QString layoutText(const Layout& layout) {
    const QString readers = shownTable(*layout.reader.place.table);
    const QString column = shownPlace(layout.at(layout.decisive));
    QString who = layout.members.team ? Tr::tr("A row of %1 pays for its members in %2.")
                                            .arg(readers, shownTable(*layout.members.team.from.table))
                                      : Tr::tr("The readers are in %1.").arg(readers);
    switch (layout.shape()) {
    case LayoutShape::SubscriptionsTable:
        return who + ' ' +
               Tr::tr("Subscriptions are in %1, and %2 gives access.").arg(shownTable(*layout.holder), column);
    case LayoutShape::StatusColumns: return who + ' ' + Tr::tr("The status in %1 gives access.").arg(column);
    case LayoutShape::Flag: return who + ' ' + Tr::tr("The flag %1 gives access.").arg(column);
    case LayoutShape::PaidUntil: return who + ' ' + Tr::tr("Access lasts until %1.").arg(column);
    case LayoutShape::PlanName: return who + ' ' + Tr::tr("A paid plan's name in %1 gives access.").arg(column);
    }
    return who;
}

QStringList draftCaveats(const Layout& layout, const DraftedSql& sql) {
    QStringList caveats;
    if (!layout.customer && !layout.furtherCustomer) {
        caveats.append(Tr::tr("No column holds Stripe's customers, so a reader with no subscription's id can be found "
                              "at Stripe only by their address."));
    }
    if (const QStringList own = layout.statuses.keys(QString()); !own.isEmpty()) {
        caveats.append(Tr::tr("Stripe has no status like %1. That is read as canceled, and gives no access.")
                           .arg(shownValues(own)));
    }
    if (layout.decisive == Part::PlanName) {
        caveats.append(Tr::tr("Any plan but %1 is taken to be paid for.")
                           .arg(shownValues(distinct(layout.freePlans + QStringList("free")))));
    }
    const auto isZoneless = [&](Part part) {
        return layout.at(part) && kindOf(*layout.at(part).column) == ValueKind::ZonelessTime;
    };
    if (std::ranges::any_of(std::array{Part::PaidUntil, Part::PeriodStart, Part::PeriodEnd, Part::CanceledAt},
                            isZoneless)) {
        caveats.append(
            Tr::tr("Times without a zone are taken to be UTC. If the site writes another, replace each 'UTC'."));
    }
    return caveats + repairCaveats(layout, sql);
}

QString gapsText(const LayoutGaps& gaps, qsizetype tables, qsizetype unreadable) {
    const auto found = [](const QList<Place>& places) {
        return places.isEmpty() ? Tr::tr("none found") : shownPlaces(places.mid(0, 5)).join(", ");
    };
    QStringList lines = {
        Tr::tr("No profile could be drafted from this database's %Ln tables. A draft needs three things, tied together "
               "by foreign keys or by names such as user_id:",
               nullptr, int(tables)),
        Tr::tr("• the readers' email addresses: %1").arg(found(gaps.emails)),
        Tr::tr("• Stripe's ids (cus_… or sub_…): %1").arg(found(gaps.stripeIds)),
        Tr::tr("• what gives access (a subscription's status, a flag such as is_pro, a date such as paid_until, or a "
               "plan's name): %1")
            .arg(found(gaps.states))};
    if (unreadable > 0) {
        lines.append(Tr::tr("This login may not read %Ln of those tables. The database's owner can grant SELECT.",
                            nullptr, int(unreadable)));
    }
    lines.append(
        Tr::tr("If this is the right database, write a profile yourself: it needs only a query for the readers "
               "and one for their subscriptions."));
    return lines.join('\n');
}

} // namespace readerdesk
