#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/reader/subscription_pair_text.h"
#include "models/wording/reader/verdict_text.h"
#include "models/workflows/reader/look_up.h"

namespace readerdesk::cli {
namespace {

QJsonObject pairJson(const SubscriptionPair& pair, const Rules& rules) {
    return {{"subscription", textOrNull(pair.id)},
            {"site", pair.atSite ? pair.atSite->state.toJson() : QJsonValue()},
            {"stripe", pair.atStripe ? stateAtStripe(*pair.atStripe, rules).toJson() : QJsonValue()},
            {"differs", pair.differs},
            {"another_product", pair.isAnotherProduct}};
}

QString pairText(const SubscriptionPair& pair, const CustomerSubscriptions& customer, const ReaderFacts& facts) {
    QList<QStringList> rows = {{"", "", Tr::tr("The site"), Tr::tr("Stripe")}};
    for (const FieldChange& field : pairFields(pair, facts, Zone::Local)) {
        rows.append({field.changed ? "!" : "", field.label, field.before, field.after});
    }
    return QString("  %1. %2\n%3")
        .arg(pairHeading(pair, facts.rules.catalogue), pairStandingText(pair, customer, facts.stripe.has_value()),
             columnsText(rows, "  "));
}

Answer runSubscriptions(const Arguments& arguments, workflows::Context& context) {
    const workflows::ReaderReport report =
        workflows::verifyReader(context, workflows::openReader(context, arguments.query()), workflows::Depth::Verdict);
    const ReaderFacts& facts = report.facts;
    QJsonArray customers;
    QStringList lines = {readerLine(facts.stored.reader)};
    for (const CustomerSubscriptions& customer : subscriptionsByCustomer(facts, report.verdict)) {
        QJsonArray pairs;
        lines << '\n' + customerHeading(customer, facts.stripe.has_value());
        for (const SubscriptionPair& pair : customer.pairs) {
            pairs.append(pairJson(pair, facts.rules));
            lines << pairText(pair, customer, facts);
        }
        if (pairs.isEmpty()) {
            lines << "  " + Tr::tr("No subscription.");
        }
        customers.append(QJsonObject{{"customer", textOrNull(customer.customerId)},
                                     {"unlinked", customer.tie ? codeOf(*customer.tie) : QJsonValue()},
                                     {"subscriptions", pairs}});
    }
    const QStringList notes =
        distinct(QStringList{facts.unverifiedBecause} + verdictText(report.verdict, facts, {}).caveats);
    return {{{"reader", toJson(facts.stored.reader)},
             {"verified", facts.stripe.has_value()},
             {"customers", customers},
             {"notes", QJsonArray::fromStringList(notes)}},
            (lines + noteLines(notes)).join('\n')};
}

} // namespace

Command subscriptionsCommand() {
    return {.name = "subscriptions",
            .operands = "QUERY",
            .summary = Tr::tr("Put a reader's subscriptions on the site and at Stripe side by side"),
            .run = runSubscriptions};
}

} // namespace readerdesk::cli
