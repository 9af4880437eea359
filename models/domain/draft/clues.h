#pragma once

#include "models/core/names.h"
#include "models/domain/draft/name_words.h"
#include "models/domain/draft/sample.h"

// What one table or one column seems to be, by itself.
namespace readerdesk {

enum class ValueKind { Other, Text, Enum, Uuid, Integer, Flag, ZonedTime, ZonelessTime, Day };

ValueKind kindOf(const SiteColumn& column);

enum class TableNature {
    Other,
    Unrelated, ///< Views, payments, logs, copies, secrets. They can name customers and subscriptions, and give no
               ///< access
    People,
    Teams,
    Customers,
    Subscriptions,
    Plans,
};

TableNature natureOf(const SiteTable& table);

/// What a column can be to a profile.
enum class Part {
    Email,
    Title,
    Customer,
    Subscription,
    Status,
    Flag,
    PaidUntil,
    PlanName,
    Price,
    Product,
    PeriodStart,
    PeriodEnd,
    CancelAtPeriodEnd,
    CanceledAt,
    CancelAt,
    EndedAt,
    TrialStart,
    TrialEnd,
    CreatedAt,
    UpdatedAt,
    DeletedAt,
    Reader, // These three are told by keys, and not by one column
    Owner,
    Member,
};

constexpr Name nameOf(Part value) {
    using enum Part;
    switch (value) {
    case Email: return {"email", "Address"};
    case Title: return {"title", "Name"};
    case Customer: return {"customer", "Stripe's customer"};
    case Subscription: return {"subscription", "Stripe's subscription"};
    case Status: return {"status", "Status"};
    case Flag: return {"flag", "Access flag"};
    case PaidUntil: return {"paid_until", "Paid until"};
    case PlanName: return {"plan_name", "Plan's name"};
    case Price: return {"price", "Price"};
    case Product: return {"product", "Product"};
    case PeriodStart: return {"period_start", "Period's start"};
    case PeriodEnd: return {"period_end", "Period's end"};
    case CancelAtPeriodEnd: return {"cancel_at_period_end", "Ends with the period"};
    case CanceledAt: return {"canceled_at", "Canceled at"};
    case CancelAt: return {"cancel_at", "Due to end at"};
    case EndedAt: return {"ended_at", "Ended at"};
    case TrialStart: return {"trial_start", "Trial's start"};
    case TrialEnd: return {"trial_end", "Trial's end"};
    case CreatedAt: return {"created_at", "Made at"};
    case UpdatedAt: return {"updated_at", "Updated at"};
    case DeletedAt: return {"deleted_at", "Deleted at"};
    case Reader: return {"reader", "Reader"};
    case Owner: return {"owner", "Whose it is"};
    case Member: return {"member", "A team's members"};
    }
    return {};
}

enum class Ground { Name, Values, NameAndValues, Key };

constexpr Name nameOf(Ground value) {
    switch (value) {
    case Ground::Name: return {"name", "its name and type"};
    case Ground::Values: return {"values", "its values"};
    case Ground::NameAndValues: return {"name_and_values", "its name and its values"};
    case Ground::Key: return {"key", "its key"};
    }
    return {};
}

struct Guess {
    Place place; ///< Empty where nothing fits
    Ground ground = Ground::Name;
    int weight = 0;
    QList<Place> rivals; ///< Other columns that fit

    explicit operator bool() const { return bool(place); }
};

/// The column of this table that fits the part best.
Guess bestColumn(const SiteTable& table, Part part, const Sample& sample);

/// The values that a column is known to take: its enum's labels, those sampled, and its default.
QStringList knownValues(const SiteColumn& column, const Sample& sample);
/// The text that it defaults to, if that is a literal.
std::optional<QString> defaultValue(const SiteColumn& column);

/// Stripe's word for "PAST_DUE", "pastDue" or "cancelled". Empty if it has none.
QString stripeStatusOf(const QString& value);

/// Of a plan's name: it is one that sites give to those who do not pay.
bool soundsFree(const QString& plan);

} // namespace readerdesk
