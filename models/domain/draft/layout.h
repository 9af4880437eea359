#pragma once

#include "models/domain/draft/links.h"

namespace readerdesk {

/// Where a site keeps access.
enum class LayoutShape { SubscriptionsTable, StatusColumns, Flag, PaidUntil, PlanName };

constexpr Name nameOf(LayoutShape value) {
    switch (value) {
    case LayoutShape::SubscriptionsTable: return {"subscriptions_table"};
    case LayoutShape::StatusColumns: return {"status_columns"};
    case LayoutShape::Flag: return {"flag"};
    case LayoutShape::PaidUntil: return {"paid_until"};
    case LayoutShape::PlanName: return {"plan_name"};
    }
    return {};
}

/// Those who get a team's access.
struct TeamMembers {
    TableLink team;   ///< From the table of members, or of people where each has one team
    TableLink person; ///< From the same table. Empty where that has the address
    Guess email;
};

/// Home-grown tables, as they were guessed. It points into the list of tables and holds no values but statuses and
/// plans' names.
struct Layout {
    Guess reader; ///< The key of the table of those who pay
    Guess email;  ///< In that table, or behind `emailLink`. A team may have none
    TableLink emailLink;
    Guess title;
    TeamMembers members;
    Guess customer;        ///< In the readers' table
    Guess furtherCustomer; ///< In another, whose `customerLink` leads to the reader
    TableLink customerLink;

    const SiteTable* holder = nullptr; ///< The table that says who has access. It may be the readers'
    TableLink owner;                   ///< From it. Empty where it is the readers'
    Place ownerKey;                    ///< The reader's id: `owner.from`, or a column of the table that it leads to
    QMap<Part, Guess> parts;           ///< Its columns
    Part decisive = Part::Status;      ///< Of Flag, Status, PaidUntil and PlanName, the one taken to give access
    bool oneRowPerReader = false;

    TableLink plan;          ///< From the holder to a table of plans, where a plan must exist first
    QList<Place> planPrices; ///< In that table
    Place planTitle;

    QMap<QString, QString> statuses; ///< Each known value of the status column, with Stripe's word for it or none
    QStringList freePlans;           ///< The first is the one to write
    QStringList paidPlans;
    QList<const SiteColumn*> inMilliseconds;

    Place at(Part part) const { return parts.value(part).place; }
    bool holderIsReaders() const { return holder == reader.place.table; }
    LayoutShape shape() const;
};

/// What was found where no layout was.
struct LayoutGaps {
    QList<Place> emails;
    QList<Place> stripeIds;
    QList<Place> states; ///< Statuses, flags, dates and plans' names
};

std::optional<Layout> guessLayout(const QList<SiteTable>& tables, const Sample& sample);
LayoutGaps findGaps(const QList<SiteTable>& tables, const Sample& sample);

/// Every guess, in the order in which a person would check them.
QList<std::pair<Part, Guess>> guessesOf(const Layout& layout);

} // namespace readerdesk
