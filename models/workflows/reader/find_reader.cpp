#include "models/workflows/reader/find_reader.h"

#include "models/core/parallel.h"
#include "models/domain/repair/repair_json.h"
#include "models/domain/stripe/dashboard.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/wording/reader/parse_query.h"
#include "models/wording/source/fields.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {
namespace {

using QueryKind = Query::Kind;

constexpr int maxStrangersShown = 3;

void addReaderOnce(QList<Reader>& readers, const Reader& reader) {
    if (std::ranges::find(readers, reader.id, &Reader::id) == readers.end()) {
        readers.append(reader);
    }
}

QList<Reader> readersBehind(Context& context, const QList<OwnerClues>& clues) {
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    QList<Reader> readers;
    for (const OwnerClues& each : clues) {
        if (const Reader* reader = owners.ownerOf(each)) {
            addReaderOnce(readers, *reader);
        }
    }
    return readers;
}

/// What a dispute or an older refund names in place of a customer.
std::optional<Query> paymentBehind(const QJsonObject& object) {
    if (const QString charge = referencedId(object["charge"]); !charge.isEmpty()) {
        return Query{QueryKind::Charge, charge};
    }
    const QString intent = referencedId(object["payment_intent"]);
    return intent.isEmpty() ? std::nullopt : std::optional(Query{QueryKind::PaymentIntent, intent});
}

QList<OwnerClues> storedClues(Context& context, const Query& query) {
    QList<OwnerClues> clues;
    for (const StripeEvent& event : store::findStoredEvents(context.store(), context.installation(), query)) {
        const std::optional<Query> payment = paymentBehind(event.object());
        if (query.kind == QueryKind::Event && event.customerId.isEmpty() && payment) {
            clues += storedClues(context, *payment);
        }
        clues.append(cluesOf(event, context.vocabulary()));
    }
    return clues;
}

QList<Reader> readersInDatabase(Context& context, const Query& query) {
    if (query.kind == QueryKind::Email || query.kind == QueryKind::Uuid) {
        return store::findReaders(context.store(), query);
    }
    QList<Reader> readers;
    if (query.kind == QueryKind::Customer) {
        readers = readersBehind(context, {{.customerId = query.value}});
    } else if (query.kind == QueryKind::Subscription) {
        readers = readersBehind(context, {{.subscriptionId = query.value}});
    }
    return readers.isEmpty() ? readersBehind(context, storedClues(context, query)) : readers;
}

QStringList customersAtStripe(Context& context, const Query& query, QList<OwnerClues>& clues) {
    static const QMap<QueryKind, QString> collections = {{QueryKind::Subscription, "subscriptions"},
                                                         {QueryKind::Invoice, "invoices"},
                                                         {QueryKind::Charge, "charges"},
                                                         {QueryKind::PaymentIntent, "payment_intents"},
                                                         {QueryKind::Event, "events"}};
    QStringList customers;
    if (query.kind == QueryKind::Email) {
        for (const StripeCustomer& customer : context.stripe().customersByEmail(query.value)) {
            customers.append(customer.id);
        }
    } else if (query.kind == QueryKind::Customer) {
        customers.append(query.value);
    } else if (const auto reply = context.stripe().retrieve(collections[query.kind], query.value)) {
        // An event knows how to read the customer and the subscription out of any object.
        const QJsonObject asEvent = {{"data", QJsonObject{{"object", reply->body}}}};
        const StripeEvent event = StripeEvent::fromJson(query.kind == QueryKind::Event ? reply->body : asEvent);
        const std::optional<Query> payment = paymentBehind(event.object());
        if (query.kind == QueryKind::Event && event.customerId.isEmpty() && payment) {
            return customersAtStripe(context, *payment, clues);
        }
        clues.append(cluesOf(event, context.vocabulary()));
        customers.append(event.customerId);
    }
    customers.removeAll(QString());
    return customers;
}

struct Stranger {
    std::optional<StripeCustomer> customer;
    QList<StripeSubscription> subscriptions;
};

Failure knownOnlyToStripe(Context& context, const QList<Stranger>& strangers) {
    const Catalogue catalogue = context.rules().catalogue;
    QJsonArray customers;
    QStringList sentences = {Tr::tr("The site has no such reader, so they have no access.")};
    for (const auto& [customer, subscriptions] : strangers) {
        QJsonArray listed;
        QStringList described;
        for (const StripeSubscription& each : subscriptions) {
            listed.append(QJsonObject{{"id", each.id},
                                      {"status", each.status},
                                      {"plan", planText(catalogue, each)},
                                      {"period_end", isoJson(catalogue.periodOf(each).end)}});
            described.append(QString("%1, %2").arg(planText(catalogue, each), statusText(each.status)));
        }
        customers.append(QJsonObject{{"id", customer->id},
                                     {"email", textOrNull(customer->email)},
                                     {"name", textOrNull(customer->name)},
                                     {"link", dashboardLink(customer->id, context.isLive())},
                                     {"subscriptions", listed}});
        sentences.append(
            Tr::tr("Only Stripe knows them, as %1 (%2).")
                .arg(customer->id, described.isEmpty() ? Tr::tr("no subscription") : described.join("; ")));
    }
    return Failure(FailureCode::NoSuchReader, sentences.join(' '), {{"stripe_customers", customers}});
}

Reader onlyReader(const QList<Reader>& readers) {
    if (readers.size() > 1) {
        throw Failure(FailureCode::AmbiguousReader, Tr::tr("That fits %1 readers. Choose one.").arg(readers.size()),
                      {{"candidates", toJsonArray(readers)}});
    }
    return readers.first();
}

FoundReader findThroughStripe(Context& context, const Query& query) {
    requireOurMode(context);
    QList<OwnerClues> clues;
    const QStringList customerIds = customersAtStripe(context, query, clues).mid(0, maxStrangersShown);
    const QString through = Tr::tr("The site has no record of %1. Stripe ties it to this reader.").arg(query.value);
    if (const QList<Reader> readers = readersBehind(context, clues); !readers.isEmpty()) {
        return {onlyReader(readers), through};
    }

    QList<Stranger> strangers = mapInParallel(customerIds, context.stop(), [&](const QString& id) {
        Stranger stranger{context.stripe().customer(id)};
        if (stranger.customer) {
            stranger.subscriptions = context.stripe().subscriptionsOf(id);
        }
        return stranger;
    });
    strangers.removeIf([](const Stranger& each) { return !each.customer; });
    if (strangers.isEmpty()) {
        throw Failure(FailureCode::NoSuchReader,
                      Tr::tr("Neither the site nor Stripe knows a reader by %1.").arg(query.value));
    }
    for (const Stranger& stranger : strangers) {
        clues.append({.customerId = stranger.customer->id});
        for (const StripeSubscription& subscription : stranger.subscriptions) {
            clues.append(cluesOf(subscription, context.vocabulary()));
        }
    }
    if (const QList<Reader> readers = readersBehind(context, clues); !readers.isEmpty()) {
        return {onlyReader(readers), through};
    }
    const StripeCustomer& customer = *strangers.first().customer;
    if (query.kind != QueryKind::Email && !customer.email.isEmpty()) {
        if (const QList<Reader> readers =
                store::findReaders(context.store(), {QueryKind::Email, customer.email.trimmed()});
            !readers.isEmpty()) {
            return {onlyReader(readers),
                    Tr::tr("The site does not know the Stripe customer %1. This reader has the same email address.")
                        .arg(customer.id),
                    true};
        }
    }
    throw knownOnlyToStripe(context, strangers);
}

} // namespace

FoundReader findReader(Context& context, const QString& pasted) {
    QList<Query> queries = parseQueries(pasted);
    context.installation();
    QList<Reader> readers;
    for (const Query& query : queries) {
        for (const Reader& reader : readersInDatabase(context, query)) {
            addReaderOnce(readers, reader);
        }
    }
    if (!readers.isEmpty()) {
        return {onlyReader(readers)};
    }
    // A Stripe id says more than an address, and Stripe knows nothing by the site's own ids.
    const Query query = std::ranges::min(queries, {}, [](const Query& each) {
        return std::pair(each.kind == QueryKind::Uuid, each.kind == QueryKind::Email);
    });
    const QString unknown = Tr::tr("The site knows no reader by %1.").arg(query.value);
    if (query.kind == QueryKind::Uuid) {
        throw Failure(FailureCode::NoSuchReader, unknown);
    }
    try {
        return findThroughStripe(context, query);
    } catch (const Failure& failure) {
        if (!stripe::isStripeTrouble(failure)) {
            throw;
        }
        throw Failure(FailureCode::NoSuchReader,
                      Tr::tr("%1 Stripe could not be asked: %2").arg(unknown, failure.message));
    }
}

Reader findReaderForCertain(Context& context, const QString& pasted) {
    const FoundReader found = findReader(context, pasted);
    if (found.guessed) {
        throw Failure(FailureCode::NoSuchReader,
                      Tr::tr("%1 To act on them, give their id: %2.").arg(found.foundBy, found.reader.id.text()));
    }
    return found.reader;
}

} // namespace readerdesk::workflows
