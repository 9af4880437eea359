#include "app/sandbox/site/site.h"

#include "app/sandbox/resource.h"

namespace readerdesk::sandbox {
namespace {

Site variantOf(Site site, const QString& name) {
    site.tablesOver = site.codeOver = site.name;
    site.name = name;
    return site;
}

QList<Site> describeSites() {
    const Site djStripe{
        .name = "dj-stripe",
        .integration = "dj-stripe",
        .path = "/stripe/webhook/5f0c1b9e-7d1a-4c53-9a55-0e6c2f7b8d34/",
        .readsAfresh = true,
        .answers = {.failure = 500},
        .secrets = {"password from auth_user", "secret from djstripe_apikey", "secret from djstripe_webhookendpoint"}};
    const Site cashier{.name = "cashier",
                       .integration = "cashier",
                       .path = "/stripe/webhook",
                       .answers = {.failure = 500, .badSignature = 403, .noSecret = 200, .noSecretUnsigned = 500},
                       .secrets = {"password from users", "remember_token from users"}};
    Site spatie = variantOf(cashier, "cashier-spatie");
    spatie.answers = {500, 500, 500, 500};
    return {{.name = "billing",
             .integration = "billing",
             .path = "/v1/webhooks/stripe",
             .answers = {.failure = 200, .noSecret = 503, .noSecretUnsigned = 503},
             .failure = "ActiveRecord::Deadlocked: PG::TRDeadlockDetected: ERROR:  deadlock detected"},
            djStripe,
            variantOf(djStripe, "dj-stripe-2.8"),
            {.name = "pay",
             .integration = "pay",
             .path = "/pay/webhooks/stripe",
             .apiVersion = newApiVersion,
             .readsAfresh = true,
             .answers = {.failure = 200},
             .secrets = {"encrypted_password from users", "reset_password_token from users"}},
            cashier,
            spatie,
            {.name = "better-auth",
             .integration = "better-auth",
             .path = "/api/auth/stripe/webhook",
             .apiVersion = newApiVersion,
             .readsAfresh = true,
             .answers = {.failure = 200, .noSecret = 500},
             .secrets = {"password from account", "\"accessToken\" from account", "token from session"},
             .bulkIndexes = {"\"user\" (\"stripeCustomerId\")", "subscription (\"stripeSubscriptionId\")"}},
            {.name = "supabase-sync", .integration = "stripe-sync", .path = "/webhooks"},
            {.name = "stripe-sync",
             .integration = "stripe-sync",
             .codeOver = "supabase-sync",
             .path = "/webhooks",
             .apiVersion = newApiVersion,
             .secrets = {"secret from stripe._managed_webhooks", "api_key_hashes from stripe.accounts"}},
            {.name = "own-table",
             .path = "/api/webhooks",
             .readsAfresh = true,
             .hearsInvoices = false,
             .secrets = {"encrypted_password from auth.users", "recovery_token from auth.users"},
             .bulkIndexes = {"customers (stripe_customer_id)"}},
            {.name = "own-team",
             .path = "/api/stripe/webhook",
             .apiVersion = newApiVersion,
             .answers = {.failure = 500},
             .secrets = {"password_hash from users"}},
            {.name = "own-flag",
             .path = "/webhook",
             .answers = {.failure = 500},
             .secrets = {"password_hash from users"},
             .bulkIndexes = {"users (stripe_customer_id)"}}};
}

const QList<Site>& allSites() {
    static const QList<Site> sites = describeSites();
    return sites;
}

QByteArray scriptOf(const QString& site, const QString& file) {
    return site.isEmpty() ? QByteArray() : sandboxResource("sites/" + site + '/' + file);
}

} // namespace

const Site& Site::named(const QString& name) {
    const auto found = std::ranges::find(allSites(), name, &Site::name);
    if (found == allSites().end()) {
        throw std::invalid_argument(
            QString("There is no site \"%1\". The sites are %2.").arg(name, names().join(", ")).toStdString());
    }
    return *found;
}

QStringList Site::names() {
    QStringList found;
    for (const Site& site : allSites()) {
        found << site.name;
    }
    return found;
}

QStringList Site::builtIn() {
    QStringList found = names();
    found.removeIf([](const QString& each) { return named(each).integration.isEmpty(); });
    return found;
}

QString Site::sql() const {
    return scriptOf(tablesOver, "tables.sql") + scriptOf(name, "tables.sql") + sandboxResource("sites/common.sql") +
           scriptOf(codeOver, "code.sql") + scriptOf(name, "code.sql");
}

} // namespace readerdesk::sandbox
