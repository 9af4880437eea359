#include "models/workflows/reader/other_customers.h"

#include "models/core/parallel.h"
#include "models/workflows/reader/gaps.h"
#include "models/workflows/reader/leads.h"
#include "models/workflows/reader/products.h"

namespace readerdesk::workflows {
namespace {

constexpr auto othersGap = Gap::Subject::OtherCustomers;
constexpr qsizetype mostCustomersInALookUp = 8;
/// One less than Stripe lists at once, so that a list which may go on counts as cut.
constexpr qsizetype mostCustomersInARepair = 99;
constexpr qsizetype mostMentionsFollowed = 3;

struct CustomerSearch {
    Tie tie = Tie::SameAddress;
    std::function<QStringList()> find;
};

QStringList newestFirst(QList<StripeCustomer> found) {
    std::ranges::sort(found, std::greater(), &StripeCustomer::created);
    QStringList ids;
    std::ranges::transform(found, std::back_inserter(ids), &StripeCustomer::id);
    return ids;
}

QList<CustomerSearch> searchesFor(const Context& context, const Reader& reader, const QList<Query>& mentions,
                                  bool thorough) {
    QList<CustomerSearch> searches;
    for (const QString& key : thorough ? context.vocabulary().readerMetadataKeys : QStringList()) {
        searches.append(
            {Tie::PaidBefore, [&, key] { return context.stripe().customersSubscribedWith(key, reader.id.text()); }});
    }
    if (const QString email = reader.email.trimmed(); !email.isEmpty()) {
        searches.append({Tie::SameAddress, [&context, email, thorough] {
                             return newestFirst(thorough ? context.stripe().customersByEmail(email)
                                                         : context.stripe().customersSpelled(email));
                         }});
    }
    for (const Query& mention : mentions.mid(0, mostMentionsFollowed)) {
        searches.append({Tie::Ticket, [&context, mention] { return followAtStripe(context, mention).customerIds; }});
    }
    return searches;
}

} // namespace

OtherCustomers findOtherCustomers(const Context& context, const Reader& reader, const QList<Query>& mentions,
                                  bool thorough) {
    const QList<CustomerSearch> searches = searchesFor(context, reader, mentions, thorough);
    const QList<OtherCustomers> answers = mapInParallel(searches, context.stop(), [](const CustomerSearch& search) {
        OtherCustomers answer;
        orLeaveGap(answer.gaps, othersGap, [&] { answer.ids = search.find(); });
        return answer;
    });
    OtherCustomers others;
    for (qsizetype index = 0; index < answers.size(); ++index) {
        others.gaps = others.gaps.isEmpty() ? answers[index].gaps : others.gaps;
        for (const QString& id : answers[index].ids) {
            if (!others.ties.contains(id)) {
                others.ties.insert(id, searches[index].tie);
                others.ids.insert(searches[index].tie == Tie::Ticket ? 0 : others.ids.size(), id);
            }
        }
    }
    if (others.gaps.isEmpty() && mentions.size() > mostMentionsFollowed) {
        others.gaps.append({.subject = Gap::Subject::Mentions, .count = mentions.size() - mostMentionsFollowed});
    }
    return others;
}

OtherCustomers withSubscriptions(const Context& context, OtherCustomers others, const QStringList& read,
                                 const Catalogue& catalogue, bool rationed) {
    const bool listMayGoOn = others.ids.size() > mostCustomersInARepair;
    others.ids.removeIf([&](const QString& id) { return read.contains(id); });
    const qsizetype most = rationed ? mostCustomersInALookUp : mostCustomersInARepair;
    orLeaveGap(others.gaps, othersGap, [&] {
        others.subscriptions = flattened(mapInParallel(others.ids.mid(0, most), context.stop(), [&](const QString& id) {
            return context.stripe().subscriptionsOf(id);
        }));
    });
    // One that cannot be told apart stays, and so still holds a revocation.
    Products products(context.stripe(), catalogue);
    QList<Gap> untold;
    others.subscriptions.removeIf([&](const StripeSubscription& each) {
        bool unrelated = false;
        if (!each.hasEnded() && others.ties.value(each.customerId) != Tie::PaidBefore) {
            orLeaveGap(untold, Gap::Subject::Products, [&] { unrelated = products.isUnrelated(each); }, "Prices");
        }
        if (unrelated) {
            others.otherProducts.append(each);
        }
        return unrelated;
    });
    if (std::ranges::count(others.gaps, othersGap, &Gap::subject) == 0 && (listMayGoOn || others.ids.size() > most)) {
        others.gaps.append(
            {.subject = othersGap,
             .trouble = listMayGoOn ? Tr::tr("Stripe has too many customers with this address to read.") : "",
             .count = listMayGoOn ? 0 : others.ids.size() - most});
    }
    others.gaps += untold;
    return others;
}

} // namespace readerdesk::workflows
