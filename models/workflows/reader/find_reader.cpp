#include "models/workflows/reader/find_reader.h"

#include "models/core/parallel.h"
#include "models/store/ledger/schema.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/reader_reads.h"
#include "models/stripe/trouble.h"
#include "models/wording/reader/parse_query.h"
#include "models/workflows/reader/candidates.h"
#include "models/workflows/session/guards.h"

#include <QScopeGuard>

namespace readerdesk::workflows {
namespace {

using QueryKind = Query::Kind;

constexpr qsizetype mostQueriesAtStripe = 4;
constexpr int mostCandidates = 20;

void addReadersOnce(QList<Reader>& readers, const QList<Reader>& more) {
    for (const Reader& reader : more) {
        if (std::ranges::find(readers, reader.id, &Reader::id) == readers.end()) {
            readers.append(reader);
        }
    }
}

QList<Reader> readersBehind(Context& context, const QList<OwnerClues>& clues) {
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    QList<Reader> readers;
    for (const OwnerClues& each : clues) {
        if (const Reader* reader = owners.ownerOf(each)) {
            addReadersOnce(readers, {*reader});
        }
    }
    return readers;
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
    QList<Reader> readers;
    if (!query.longer.isEmpty()) {
        readers = store::findReaders(context.store(), {QueryKind::Email, query.longer});
        // A word at the end of the line before may be a signature, and no part of the address.
        const QString before = query.longer.chopped(query.value.size());
        if (!readers.isEmpty() && !before.isEmpty() && before.back().isLetterOrNumber()) {
            addReadersOnce(readers, store::findReaders(context.store(), query));
            throw Failure(FailureCode::AmbiguousReader,
                          Tr::tr("That could be %1 or %2. Choose one.").arg(query.value, query.longer),
                          {{"candidates", candidatesJson(context, readers)}});
        }
    } else if (query.kind == QueryKind::Customer) {
        readers = readersBehind(context, {{.customerId = query.value}});
    } else if (query.kind == QueryKind::Subscription) {
        readers = readersBehind(context, {{.subscriptionId = query.value}});
    }
    if (!readers.isEmpty() || query.kind == QueryKind::Number || query.isGuess()) {
        return readers;
    }
    return query.isStripeId() ? readersBehind(context, storedClues(context, query))
                              : store::findReaders(context.store(), query);
}

/// The search, and what every task begins by reading, share one round trip.
void readSearchAhead(Context& context, const QList<Query>& queries) {
    const store::Store& store = context.store();
    const Installation expected = context.installationIfRead().value_or(context.session().lastInstallation());
    QStringList statements;
    if (!context.installationIfRead()) {
        statements << store::installationStatements(store, expected) << store.statement("plans");
    }
    for (const Query& query : queries) {
        statements << store::firstSearchStatements(store, expected, query);
    }
    store.readAhead(distinct(statements));
    context.rules();
}

/// Those whom a query might mean. `typed` may itself be an address that nobody has.
QList<Reader> guessesInDatabase(Context& context, const Query& typed) {
    switch (typed.kind) {
    case QueryKind::Email: return store::readersWithEmailNear(context.store(), typed.value);
    case QueryKind::PartOfEmail:
    case QueryKind::Name: return store::readersLike(context.store(), typed.value, mostCandidates + 1);
    case QueryKind::LastFour: return store::findReaders(context.store(), {QueryKind::OwnId, typed.value});
    default: return {};
    }
}

Reader onlyReader(Context& context, const QList<Reader>& readers) {
    if (readers.size() > 1) {
        throw Failure(FailureCode::AmbiguousReader, Tr::tr("That fits %1 readers. Choose one.").arg(readers.size()),
                      {{"candidates", candidatesJson(context, readers)}});
    }
    return readers.first();
}

/// Where some queries led at Stripe, and on from there.
struct Trail {
    Leads leads;
    QList<Reader> readers;
    QList<Reader> withTheAddress; ///< Of a customer that leads to nobody
    Strangers strangers;
    QString trouble;
};

void followLeads(Context& context, Trail& trail, bool allOfThem) {
    QList<OwnerClues> clues = trail.leads.clues;
    for (const QString& id : std::as_const(trail.leads.customerIds)) {
        if (std::ranges::count(trail.leads.clues, id, &OwnerClues::customerId) == 0) {
            clues.append({.customerId = id});
        }
    }
    const Owners owners = store::readOwners(context.store(), context.installation(), clues);
    Leads unknown = trail.leads;
    for (const OwnerClues& each : std::as_const(clues)) {
        if (const Reader* reader = owners.ownerOf(each)) {
            addReadersOnce(trail.readers, {*reader});
            unknown.customerIds.removeAll(each.customerId);
        }
    }
    if (!allOfThem && !trail.readers.isEmpty()) {
        return;
    }
    trail.strangers = readStrangers(context, unknown);
    trail.strangers.checked.removeIf([&](const Stranger& stranger) {
        QList<OwnerClues> theirs;
        for (const StripeSubscription& subscription : stranger.subscriptions) {
            theirs.append(cluesOf(subscription, context.vocabulary()));
        }
        const QList<Reader> paidFor = readersBehind(context, theirs);
        addReadersOnce(trail.readers, paidFor);
        if (const QString email = stranger.customer.email.trimmed(); paidFor.isEmpty() && !email.isEmpty()) {
            addReadersOnce(trail.withTheAddress, store::findReaders(context.store(), {QueryKind::Email, email}));
        }
        return !paidFor.isEmpty();
    });
}

Trail followThroughStripe(Context& context, QList<Query> queries, bool allOfThem) {
    queries.removeIf(
        [](const Query& each) { return each.kind == QueryKind::OwnId || each.kind == QueryKind::PartOfEmail; });
    Trail trail;
    if (queries.isEmpty()) {
        return trail;
    }
    trail.trouble = stripe::troubleOf([&] {
        requireOurMode(context);
        const auto follow = [&](const Query& query) { return followAtStripe(context, query); };
        for (const Leads& leads : mapInParallel(queries.mid(0, mostQueriesAtStripe), context.stop(), follow)) {
            trail.leads.add(leads);
        }
        trail.leads.hasMore |= queries.size() > mostQueriesAtStripe;
        followLeads(context, trail, allOfThem);
    });
    return trail;
}

/// Why there may be someone whom the trail did not reach.
QString doubtAbout(const Trail& trail) {
    if (!trail.trouble.isEmpty()) {
        return Tr::tr("Stripe could not be asked: %1").arg(trail.trouble);
    }
    if (trail.leads.cannotSearch) {
        return Tr::tr(
            "Stripe does not offer this account its search, so it could not be asked by name, number or card.");
    }
    if (trail.leads.hasMore) {
        return Tr::tr(
            "There was more to look at than was checked, so search for one thing that is particular to them.");
    }
    return trail.leads.searched ? Tr::tr("Stripe's search can lag an hour behind, so someone new may be missing.") : "";
}

bool isIncomplete(const Trail& trail) {
    return !trail.trouble.isEmpty() || trail.leads.cannotSearch || trail.leads.hasMore;
}

/// Checkout makes a new customer for each attempt, so one person often has several.
bool areOnePerson(const QList<Stranger>& strangers) {
    return strangers.size() == 1 || std::ranges::all_of(strangers, [&](const Stranger& each) {
               const QString address = each.customer.email.trimmed();
               return !address.isEmpty() &&
                      address.compare(strangers.first().customer.email.trimmed(), Qt::CaseInsensitive) == 0;
           });
}

Whom noReaderForCertain(Context& context, const QList<Query>& exact, const QList<Query>& guesses,
                        const Trail& certain) {
    const Trail guessed =
        followThroughStripe(context, certain.strangers.checked.isEmpty() ? guesses : QList<Query>(), true);
    QList<Reader> candidates;
    for (const Query& query : guesses + exact) {
        addReadersOnce(candidates, guessesInDatabase(context, query));
    }
    addReadersOnce(candidates, guessed.readers + guessed.withTheAddress);
    const Strangers& strangers = certain.strangers.checked.isEmpty() ? guessed.strangers : certain.strangers;

    QStringList sought;
    std::ranges::transform(exact.isEmpty() ? guesses : exact, std::back_inserter(sought), &Query::value);
    const bool onlyGuesses = !guesses.isEmpty() && std::ranges::all_of(exact, [](const Query& each) {
        return each.kind == QueryKind::OwnId;
    });
    const bool offersChoice = onlyGuesses && !candidates.isEmpty();
    QStringList sentences = {(offersChoice ? Tr::tr("“%1” does not say for certain who is meant. Choose one.")
                                           : Tr::tr("The site knows no reader by %1."))
                                 .arg(distinct(sought).join(", ")),
                             strangersText(context, strangers)};
    QJsonObject details;
    if (!candidates.isEmpty()) {
        sentences << (offersChoice ? QString() : Tr::tr("Did you mean %1?").arg(candidates.first().name()))
                  << (candidates.size() > mostCandidates ? Tr::tr("Only the first %1 are listed.").arg(mostCandidates)
                                                         : "");
        details["candidates"] = candidatesJson(context, candidates.mid(0, mostCandidates));
    }
    if (!strangers.checked.isEmpty()) {
        details["stripe_customers"] = strangersJson(context, strangers);
    }
    const QString message = distinct(sentences << doubtAbout(certain) << doubtAbout(guessed)).join(' ');
    if (offersChoice) {
        throw Failure(FailureCode::AmbiguousReader, message, details);
    }
    const bool named = !certain.strangers.checked.isEmpty() && areOnePerson(certain.strangers.checked);
    if (named) {
        details["stripe_customer"] = strangers.checked.first().customer.id;
    }
    if (isIncomplete(certain) || isIncomplete(guessed)) {
        details["search_incomplete"] = true;
    }
    return {.strangers = named ? certain.strangers.checked : QList<Stranger>(),
            .absence = Failure(FailureCode::NoSuchReader, message, details)};
}

} // namespace

Whom findWhom(Context& context, const QString& pasted) {
    QList<Query> unplaced;
    QList<Query> guesses;
    QList<Reader> readers;
    const QList<Query> queries = parseQueries(pasted);
    auto forgetUnused = std::optional(qScopeGuard([&] { context.store().readAhead({}); }));
    readSearchAhead(context, queries);
    for (const Query& query : queries) {
        const QList<Reader> found = readersInDatabase(context, query);
        addReadersOnce(readers, found);
        if (found.isEmpty()) {
            (query.isGuess() ? guesses : unplaced).append(query);
        }
    }
    forgetUnused.reset();
    // A Stripe id says more than an address.
    std::stable_sort(unplaced.begin(), unplaced.end(),
                     [](const Query& left, const Query& right) { return left.kind < right.kind; });
    QList<Query> mentions = unplaced;
    mentions.removeIf([](const Query& each) { return each.kind == QueryKind::OwnId; });
    if (!readers.isEmpty()) {
        return {FoundReader{.reader = onlyReader(context, readers), .mentions = mentions}};
    }
    const Trail trail = followThroughStripe(context, mentions, false);
    if (!trail.readers.isEmpty()) {
        const QString sought = mentions.size() == 1 ? mentions.first().value : Tr::tr("what was pasted");
        return {FoundReader{onlyReader(context, trail.readers),
                            Tr::tr("The site has no record of %1. Stripe ties it to this reader.").arg(sought), false,
                            mentions.size() == 1 ? QList<Query>() : mentions}};
    }
    if (!trail.withTheAddress.isEmpty()) {
        return {
            FoundReader{onlyReader(context, trail.withTheAddress),
                        Tr::tr("The site does not know the Stripe customer %1. This reader has the same email address.")
                            .arg(trail.strangers.checked.first().customer.id),
                        true}};
    }
    return noReaderForCertain(context, unplaced, guesses, trail);
}

FoundReader findReader(Context& context, const QString& pasted) {
    Whom whom = findWhom(context, pasted);
    if (!whom.found) {
        throw Failure(*whom.absence);
    }
    return *std::move(whom.found);
}

Reader findReaderForCertain(Context& context, const QString& pasted) {
    const FoundReader found = findReader(context, pasted);
    if (found.byAddress) {
        throw Failure(FailureCode::NoSuchReader,
                      Tr::tr("%1 To act on them, give their id: %2.").arg(found.foundBy, queryFor(found.reader.id)));
    }
    return found.reader;
}

} // namespace readerdesk::workflows
