#include "models/workflows/reader/leads.h"

#include "models/core/text.h"

namespace readerdesk::workflows {
namespace {

Leads leadsOfCustomers(const QList<StripeCustomer>& customers) {
    Leads leads;
    for (const StripeCustomer& customer : customers) {
        leads.customerIds.append(customer.id);
        leads.customers.insert(customer.id, customer);
    }
    return leads;
}

/// An event knows how to read the customer and the subscription out of any object.
StripeEvent asEvent(const QJsonObject& object) {
    const bool isEvent = object["object"].toString() == u"event";
    return StripeEvent::fromJson(isEvent ? object : QJsonObject{{"data", QJsonObject{{"object", object}}}});
}

Leads leadsOfObject(const Context& context, const QJsonObject& object) {
    if (object["object"].toString() == u"customer") {
        return leadsOfCustomers({StripeCustomer::fromJson(object)});
    }
    const StripeEvent event = asEvent(object);
    const std::optional<Query> payment = paymentBehind(event.object());
    if (!event.id.isEmpty() && event.customerId.isEmpty() && payment) {
        return followAtStripe(context, *payment);
    }
    return {.customerIds = distinct({event.customerId}), .clues = {cluesOf(event, context.vocabulary())}};
}

Leads leadsOfSearch(const Context& context, const QString& collection, const QString& query) {
    const std::optional<stripe::Page> page = context.stripe().search(collection, query);
    Leads leads{.searched = page.has_value(), .cannotSearch = !page, .hasMore = page && page->hasMore};
    for (const QJsonObject& object : page.value_or(stripe::Page()).objects) {
        leads.add(leadsOfObject(context, object));
    }
    return leads;
}

/// Each word by itself, so that their order and a middle name do not matter. Stripe wants three letters.
QString nameSearch(const QString& name) {
    static const QRegularExpression separator("[\\s,.]+");
    QStringList clauses;
    for (const QString& word : name.split(separator)) {
        if (word.size() >= 3) {
            clauses << "name~" + stripe::searchLiteral(word);
        }
    }
    return clauses.isEmpty() ? "name:" + stripe::searchLiteral(name) : clauses.mid(0, 10).join(" AND ");
}

} // namespace

void Leads::add(const Leads& other) {
    customerIds = distinct(customerIds + other.customerIds);
    customers.insert(other.customers);
    clues += other.clues;
    searched |= other.searched;
    cannotSearch |= other.cannotSearch;
    hasMore |= other.hasMore;
}

std::optional<Query> paymentBehind(const QJsonObject& object) {
    if (const QString charge = referencedId(object["charge"]); !charge.isEmpty()) {
        return Query{Query::Kind::Charge, charge};
    }
    const QString intent = referencedId(object["payment_intent"]);
    return intent.isEmpty() ? std::nullopt : std::optional(Query{Query::Kind::PaymentIntent, intent});
}

Leads followAtStripe(const Context& context, const Query& query) {
    const auto retrieved = [&](const char* collection) {
        const std::optional<stripe::Reply> reply = context.stripe().retrieve(collection, query.value);
        return reply ? leadsOfObject(context, reply->body) : Leads();
    };
    const QString literal = stripe::searchLiteral(query.value);
    switch (query.kind) {
    case Query::Kind::Customer: return retrieved("customers");
    case Query::Kind::Subscription: return retrieved("subscriptions");
    case Query::Kind::Invoice: return retrieved("invoices");
    case Query::Kind::Charge: return retrieved("charges");
    case Query::Kind::PaymentIntent: return retrieved("payment_intents");
    case Query::Kind::Event: return retrieved("events");
    case Query::Kind::Number:
        return leadsOfSearch(context, "invoices", QString("number:%1 OR receipt_number:%1").arg(literal));
    case Query::Kind::Email: return leadsOfCustomers(context.stripe().customersByEmail(query.value));
    case Query::Kind::Name: return leadsOfSearch(context, "customers", nameSearch(query.value));
    case Query::Kind::LastFour:
        return leadsOfSearch(context, "charges", "payment_method_details.card.last4:" + literal);
    case Query::Kind::OwnId:
    case Query::Kind::PartOfEmail: break;
    }
    return {};
}

} // namespace readerdesk::workflows
