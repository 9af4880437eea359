#include "models/domain/draft/clues.h"

#include "models/core/text.h"
#include "models/domain/stripe/statuses.h"

#include <QRegularExpression>

namespace readerdesk {
namespace {

constexpr auto processorWords = "stripe|processor|provider|gateway|payment|billing|external|remote";
constexpr auto otherProcessors =
    "paypal|paddle|braintree|lemon|lemonsqueezy|chargebee|razorpay|apple|google|revenuecat";
constexpr auto paidWords = "pro|premium|paid|paying|subscribed|subscriber|subscription|plus|vip|upgraded|supporter";
/// Subscriptions to these cost nothing.
constexpr auto mailingWords = "newsletter|email|mail|mailing|marketing|push|notification|digest|topic|feed|thread|sms";
constexpr auto endWords = "end|until|till|through|thru|expire|expiry|expiration|renew|renewal";

/// How well a name speaks for a part, from 0 for not at all to 5.
int weightOfIdName(const NameWords& name, const char* noun, bool inItsOwnTable) {
    if (name.has(otherProcessors) || name.has("item|schedule|status|email|name|url|type|plan|tier|portal")) {
        return 0;
    }
    if (name.has(noun)) {
        return name.has("stripe") ? 5 : name.has(processorWords) ? 4 : name.words().size() <= 2 ? 2 : 0;
    }
    const bool bare = name.words().size() == 2 && name.endsWith("id|ref|reference");
    return inItsOwnTable && bare && name.has(processorWords) ? 3 : inItsOwnTable && name.is("id") ? 1 : 0;
}

int weightOfTextName(const NameWords& name, Part part, TableNature nature) {
    using enum TableNature;
    switch (part) {
    case Part::Email:
        return name.is("email|e mail|mail|email address")                                             ? 5
               : name.has("new|old|pending|unconfirmed|change|backup|secondary|invited|support|from") ? 0
               : name.endsWith("email|e mail|email address|email addr")                               ? 3
                                                                                                      : 0;
    case Part::Title:
        return name.is("name|full name|display name")                                               ? 4
               : name.endsWith("name|title") && name.has("team|organization|org|company|workspace") ? 3
               : nature == Plans && name.is("nickname|title|label|description")                     ? 2
                                                                                                    : 0;
    case Part::Customer:
        return name.has("subscription|price")
                   ? 0
                   : weightOfIdName(name, "customer|cus|cust",
                                    nature == Customers ||
                                        (name.has("stripe") && (nature == People || nature == Teams)));
    case Part::Subscription:
        return name.has("customer|price|product|interval|period|end|start|level") || name.is("sub")
                   ? 0
                   : weightOfIdName(name, "subscription|sub", nature == Subscriptions);
    case Part::Price:
        return name.has("price") && name.has("id|stripe")             ? 4
               : name.is("stripe plan|stripe plan id|processor plan") ? 3
               : nature == Plans && name.is("stripe id")              ? 3
                                                                      : 0;
    case Part::Product: return name.has("product") && name.has("stripe") ? 4 : 0;
    case Part::Status:
        return !name.endsWith("status|state") || name.has(mailingWords) ? 0
               : name.has("subscription|sub|stripe")                    ? 5
               : name.has("billing|plan|membership")                    ? 4
               : nature == Subscriptions && name.is("status|state")     ? 4
                                                                        : 0;
    case Part::PlanName:
        return name.hasOnly("plan|tier|subscription|membership|billing|account|user|current|name|type|level|slug") &&
                       (name.has("plan|tier") || (name.has("subscription|membership") && !name.has("name")))
                   ? (name.has("plan|tier") ? 4 : 3)
                   : 0;
    default: return 0;
    }
}

int weightOfFlagName(const NameWords& name, Part part, TableNature nature) {
    if (part == Part::CancelAtPeriodEnd) {
        return name.has("cancel|canceled") && name.has("period|end") ? 5 : 0;
    }
    if (part != Part::Flag || name.has(mailingWords) ||
        name.has("admin|staff|cancel|canceled|expired|was|ever|had|seen|sent|shown|trial|paused|free|not|no|renew")) {
        return 0;
    }
    if (name.has(paidWords)) {
        return name.has("pro|premium|paid|paying|active") ? 5 : 4;
    }
    return name.is("has access|access|plan active|active plan|is member|active member|membership active") ||
                   (nature == TableNature::Subscriptions && name.is("active|is active"))
               ? 3
               : 0;
}

int weightOfTimeName(const NameWords& name, Part part, TableNature nature) {
    const bool trial = name.has("trial");
    const bool ownTable = nature == TableNature::Subscriptions;
    switch (part) {
    case Part::PeriodStart: return name.has("period") && name.has("start|begin") && !name.has("trial|grace") ? 5 : 0;
    case Part::PeriodEnd: return name.has("period") && name.has("end") && !name.has("trial|grace|cancel") ? 5 : 0;
    case Part::PaidUntil:
        return trial || !name.has(endWords) || name.has("cancel|grace") || name.has(mailingWords)       ? 0
               : name.has(paidWords) || name.has("access|plan|membership|period")                       ? 4
               : ownTable && name.hasOnly("valid|active|end|until|expire|expiry|expiration|at|on|date") ? 3
                                                                                                        : 0;
    case Part::CanceledAt: return name.endsWith("canceled at|canceled on|canceled date") ? 5 : 0;
    case Part::CancelAt: return ownTable && name.is("cancel at") ? 5 : 0;
    case Part::EndedAt: return ownTable && name.is("ended at") ? 5 : 0;
    case Part::TrialStart: return ownTable && trial && name.has("start") ? 5 : 0;
    case Part::TrialEnd: return ownTable && trial && name.has("end") ? 5 : 0;
    case Part::CreatedAt: return name.has("created|inserted") ? 5 : 0;
    case Part::UpdatedAt:
        return name.hasOnly("updated|modified|last|at|on|date") && name.has("updated|modified") ? 5 : 0;
    case Part::DeletedAt: return name.is("deleted at|discarded at") ? 5 : 0;
    default: return 0;
    }
}

int weightOfName(const Place& place, Part part) {
    const NameWords name(place.column->name);
    const TableNature nature = natureOf(*place.table);
    const bool stripesId = part == Part::Customer || part == Part::Subscription;
    switch (kindOf(*place.column)) {
    case ValueKind::Text: {
        // A weak name on a key to the site's own rows, or on an id that the site makes, is not Stripe's.
        const int weight = weightOfTextName(name, part, nature);
        return stripesId && weight <= 2 && !place.column->defaultSql.isEmpty() ? 0 : weight;
    }
    case ValueKind::Enum:
        return part == Part::Status || part == Part::PlanName ? weightOfTextName(name, part, nature) : 0;
    case ValueKind::Flag: return weightOfFlagName(name, part, nature);
    case ValueKind::Integer: return name.has("by|id|count|day|month") ? 0 : weightOfTimeName(name, part, nature);
    case ValueKind::ZonedTime:
    case ValueKind::ZonelessTime:
    case ValueKind::Day: return weightOfTimeName(name, part, nature);
    default: return 0;
    }
}

/// Whether the values bear a part out. Nothing where there are none, or they cannot tell.
std::optional<bool> valuesFit(const Place& place, Part part, const Sample& sample) {
    static const QMap<Part, QRegularExpression> forms = {
        {Part::Email, QRegularExpression(R"(^\s*[^@\s]+@[^@\s]+\s*$)")},
        {Part::Customer, QRegularExpression("^cus_\\w+$")},
        {Part::Subscription, QRegularExpression("^sub_\\w+$")},
        {Part::Price, QRegularExpression("^(price|plan)_\\w+$")},
        {Part::Product, QRegularExpression("^prod_\\w+$")}};
    QStringList values = part == Part::Status ? knownValues(*place.column, sample) : sample.value(place.column).keys();
    values.removeAll(QString());
    if (values.isEmpty()) {
        return {};
    }
    if (part == Part::Status) {
        // Any account can be "active" or "paused". Only a subscription is past due.
        const auto any = [&](const QStringList& statuses) {
            return std::ranges::any_of(values, [&](const QString& v) { return statuses.contains(stripeStatusOf(v)); });
        };
        return any({"trialing", "past_due", "incomplete_expired"}) && any({"active"})   ? std::optional(true)
               : any(subscriptionStatuses()) || std::ranges::all_of(values, soundsFree) ? std::nullopt
                                                                                        : std::optional(false);
    }
    if (!forms.contains(part)) {
        return {};
    }
    const qsizetype fitting = values.filter(forms[part]).size();
    return fitting * 2 >= values.size() ? std::optional(true) : fitting > 0 ? std::nullopt : std::optional(false);
}

} // namespace

ValueKind kindOf(const SiteColumn& column) {
    using enum ValueKind;
    static const QHash<QString, ValueKind> kinds = {{"text", Text},
                                                    {"character varying", Text},
                                                    {"character", Text},
                                                    {"bpchar", Text},
                                                    {"citext", Text},
                                                    {"uuid", Uuid},
                                                    {"smallint", Integer},
                                                    {"integer", Integer},
                                                    {"bigint", Integer},
                                                    {"boolean", Flag},
                                                    {"date", Day},
                                                    {"timestamp with time zone", ZonedTime},
                                                    {"timestamp without time zone", ZonelessTime}};
    return column.labels.isEmpty() ? kinds.value(column.type.section('.', -1), Other) : Enum;
}

TableNature natureOf(const SiteTable& table) {
    using enum TableNature;
    const NameWords name(table.name);
    if (table.isView || looksSecret(table.name) || looksSecret(table.schema) || name.has(mailingWords) ||
        name.has("backup|bak|old|copy|archive|tmp|temp|history|audit|migration") ||
        name.endsWith("invoice|payment|charge|transaction|order|purchase|refund|item|event|webhook|log|job|version|"
                      "invite|invitation|usage|method|identity|checkout|change")) {
        return Unrelated;
    }
    return name.endsWith("plan|price|tier|product")                                      ? Plans
           : name.has("subscription|sub") || name.endsWith("entitlement|license")        ? Subscriptions
           : name.endsWith("customer|client")                                            ? Customers
           : name.endsWith("team|organization|org|workspace|company|tenant|group")       ? Teams
           : name.endsWith("user|person|profile|member|reader|subscriber|account|login") ? People
                                                                                         : Other;
}

Guess bestColumn(const SiteTable& table, Part part, const Sample& sample) {
    QList<Guess> fitting;
    for (const SiteColumn& column : table.columns) {
        if (!column.readable || looksSecret(column.name)) {
            continue;
        }
        const Place place{&table, &column};
        const int named = weightOfName(place, part);
        const std::optional<bool> fit = valuesFit(place, part, sample);
        if (fit.value_or(false)) {
            fitting.append({place, named > 0 ? Ground::NameAndValues : Ground::Values, named + 4, {}});
        } else if (named > 0 && (!fit || (part == Part::Price && NameWords(column.name).has("stripe")))) {
            // A price's id can be any text, if it began as one of Stripe's plans.
            fitting.append({place, Ground::Name, named, {}});
        }
    }
    std::ranges::stable_sort(fitting, std::greater(), &Guess::weight);
    Guess best = fitting.value(0);
    for (const Guess& other : fitting.mid(1)) {
        if (other.weight + 1 >= best.weight) {
            best.rivals.append(other.place);
        }
    }
    return best;
}

QStringList knownValues(const SiteColumn& column, const Sample& sample) {
    return distinct(column.labels + sample.value(&column).keys() + QStringList(defaultValue(column).value_or("")));
}

std::optional<QString> defaultValue(const SiteColumn& column) {
    static const QRegularExpression literal("^'((?:[^']|'')*)'::[^']*$");
    const QRegularExpressionMatch match = literal.match(column.defaultSql);
    return match.hasMatch() ? std::optional(match.captured(1).replace("''", "'")) : std::nullopt;
}

QString stripeStatusOf(const QString& value) {
    static const QRegularExpression noLetter("[^a-z]");
    static const QHash<QString, QString> variants = {
        {"cancelled", "canceled"}, {"trialling", "trialing"}, {"trial", "trialing"}, {"ontrial", "trialing"}};
    const QString letters = value.toLower().remove(noLetter);
    for (const QString& status : subscriptionStatuses()) {
        if (QString(status).remove('_') == letters) {
            return status;
        }
    }
    return variants.value(letters);
}

bool soundsFree(const QString& plan) {
    const NameWords name(plan);
    return name.words().isEmpty() ||
           name.has("free|none|no|guest|anonymous|inactive|expired|canceled|unsubscribed|hobby|default");
}

} // namespace readerdesk
