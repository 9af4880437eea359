#include "models/workflows/reader/candidates.h"

#include "models/core/parallel.h"
#include "models/core/text.h"
#include "models/domain/repair/repair_json.h"
#include "models/domain/stripe/dashboard.h"
#include "models/store/source/common_reads.h"
#include "models/stripe/trouble.h"
#include "models/wording/source/fields.h"

namespace readerdesk::workflows {
namespace {

constexpr qsizetype mostCandidatesAskedAbout = 8;
constexpr qsizetype mostStrangersChecked = 8;

/// Undefined if it is not known.
QJsonValue lastPaymentOf(const Context& context, const Reader& reader) {
    QJsonValue last(QJsonValue::Undefined);
    if (!reader.customerId.isEmpty()) {
        stripe::troubleOf([&] {
            const auto [charges, hasMore] = context.stripe().recentCharges(reader.customerId);
            const auto paid = std::ranges::find_if(charges, &StripeCharge::succeeded);
            if (paid != charges.end()) {
                last =
                    QJsonObject{{"at", isoJson(paid->created)}, {"amount", paid->amount}, {"currency", paid->currency}};
            } else if (!hasMore) {
                last = QJsonValue::Null;
            }
        });
    }
    return last;
}

} // namespace

QJsonArray candidatesJson(Context& context, const QList<Reader>& readers) {
    const Rules rules = context.rules();
    ReaderIds ids;
    std::ranges::transform(readers, std::back_inserter(ids), &Reader::id);
    const auto rows = store::readSubscriptions(context.store(), ids);
    const bool keyFits = !isWrongMode(context.installation(), context.isLive());
    const QList<QJsonValue> payments =
        mapInParallel(readers.mid(0, keyFits ? mostCandidatesAskedAbout : 0), context.stop(),
                      [&](const Reader& reader) { return lastPaymentOf(context, reader); });
    QJsonArray candidates;
    for (qsizetype index = 0; index < readers.size(); ++index) {
        const QList<SubscriptionRow> own = rows.value(readers[index].id);
        const auto rank = [&](const SubscriptionRow& row) {
            return std::pair(rules.access.grantsAny({row}, rules.now), row.updatedAt);
        };
        QJsonObject json = toJson(readers[index]);
        json["plan"] = own.isEmpty()
                           ? QJsonValue()
                           : textOrNull(rules.catalogue.planName(std::ranges::max(own, {}, rank).state.planId));
        json["has_access"] = rules.access.grantsAny(own, rules.now);
        json.insert("last_payment", payments.value(index, QJsonValue::Undefined));
        candidates.append(json);
    }
    return candidates;
}

Strangers readStrangers(Context& context, const Leads& leads) {
    const Rules rules = context.rules();
    Strangers strangers{.unchecked = std::max<qsizetype>(leads.customerIds.size() - mostStrangersChecked, 0)};
    strangers.checked =
        mapInParallel(leads.customerIds.mid(0, mostStrangersChecked), context.stop(), [&](const QString& id) {
            const std::optional<StripeCustomer> customer =
                leads.customers.contains(id) ? leads.customers[id] : context.stripe().customer(id);
            return customer ? Stranger{*customer, context.stripe().subscriptionsOf(id)} : Stranger();
        });
    strangers.checked.removeIf([](const Stranger& each) { return each.customer.id.isEmpty(); });
    std::stable_partition(strangers.checked.begin(), strangers.checked.end(),
                          [&](const Stranger& each) { return stripeGrantsAny(each.subscriptions, rules); });
    return strangers;
}

QJsonArray strangersJson(Context& context, const Strangers& strangers) {
    const Rules rules = context.rules();
    const Catalogue& catalogue = rules.catalogue;
    QJsonArray customers;
    for (const auto& [customer, subscriptions] : strangers.checked) {
        QJsonArray listed;
        for (const StripeSubscription& each : subscriptions) {
            listed.append(QJsonObject{{"id", each.id},
                                      {"status", each.status},
                                      {"plan", planText(catalogue, each)},
                                      {"period_end", isoJson(catalogue.periodOf(each).end)}});
        }
        customers.append(
            QJsonObject{{"id", customer.id},
                        {"email", textOrNull(customer.email)},
                        {"name", textOrNull(customer.name)},
                        {"link", dashboardLink(customer.id, {context.isLive(), context.stripe().account()})},
                        {"should_have_access", stripeGrantsAny(subscriptions, rules)},
                        {"subscriptions", listed}});
    }
    return customers;
}

QString strangersText(Context& context, const Strangers& strangers) {
    const Catalogue catalogue = context.rules().catalogue;
    QStringList customers;
    for (const auto& [customer, subscriptions] : strangers.checked) {
        QStringList described;
        for (const StripeSubscription& each : subscriptions) {
            described.append(QString("%1, %2").arg(planText(catalogue, each), statusText(each.status)));
        }
        customers.append(
            Tr::tr("%1 (%2)").arg(customer.id, described.isEmpty() ? Tr::tr("no subscription") : described.join("; ")));
    }
    return distinct({customers.isEmpty() ? QString() : Tr::tr("Only Stripe knows %1.").arg(customers.join(", ")),
                     strangers.unchecked > 0
                         ? Tr::tr("%Ln further Stripe customers were not checked.", nullptr, strangers.unchecked)
                         : QString()})
        .join(' ');
}

} // namespace readerdesk::workflows
