#include "app/sandbox/world.h"

#include "app/sandbox/resource.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace readerdesk::sandbox {

World::World(const QString& site, Cluster& cluster)
    : m_lease{cluster, cluster.createDatabase(site, Site::named(site).sql())},
      m_folder(cluster.folder() + "/world-XXXXXX"), m_database(databaseUrl(Cluster::superuser)),
      m_billing(Site::named(site), databaseUrl(Cluster::superuser), StripeSimulator::signingSecret,
                [this](const QString& id) { return m_stripe.rendered(id); }),
      m_now(QDateTime::fromSecsSinceEpoch(QDateTime::currentSecsSinceEpoch()).toUTC()),
      m_stripe(m_billing.endpointUrl()) {
    m_stripe.setApiVersion(m_billing.site().apiVersion);
    if (!m_billing.site().hearsInvoices) {
        m_stripe.setEnabledEvents(m_stripe.enabledEvents().filter(QRegularExpression("^(?!invoice)")));
    }
    plan("price_digital", {.name = "Digital monthly"});
    plan("price_annual", {.name = "Digital annual", .amount = 9000, .interval = "year"});
    plan("price_premium", {.name = "Premium", .amount = 1900, .features = {"articles", "archive", "puzzles"}});
}

World::~World() = default;

World::Lease::~Lease() {
    try {
        cluster.start();
        cluster.dropDatabase(database);
        for (const QString& login : logins) {
            Database(cluster.url()).run("drop role if exists " + Database::quoted(login));
        }
    } catch (const std::exception& error) {
        qWarning() << "Left until the cluster goes:" << error.what();
    }
}

Ago World::justNow() const {
    return Ago(m_now.toSecsSinceEpoch() - QDateTime::currentSecsSinceEpoch());
}

QString World::plan(const QString& price, PlanOptions options) {
    if (options.name.isEmpty()) {
        options.name = price.section('_', 1);
        options.name.replace(0, 1, options.name.left(1).toUpper());
    }
    const QJsonObject atStripe = makePrice(price, options.name, options.amount, options.currency, options.interval);
    m_stripe.put(atStripe);
    return m_database
        .value("select sandbox.add_plan($1, $2, $3)",
               {m_stripe.rendered(price), QJsonArray::fromStringList(options.features), at(3 * year)})
        .toString();
}

QString World::stripeCustomer(const QString& email, const QJsonObject& fields) {
    return m_stripe.put(merged(makeCustomer(email, unixTime(3 * year)), fields));
}

Reader World::reader(const QString& email, const ReaderOptions& options) {
    const QString address = email.isEmpty() ? QString("reader%1@example.test").arg(++m_serial) : email;
    const QString stripeId =
        stripeCustomer(address, {{"id", options.stripeId.isEmpty() ? newId("cus") : options.stripeId},
                                 {"created", unixTime(options.since)}});
    const QVariantMap row = m_database.row(
        "select * from sandbox.sign_up($1, $2, $3, $4)",
        {address, options.linked ? m_stripe.rendered(stripeId) : QVariant(), options.ownerType, at(options.since)});
    return {row["id"].toString(), row["account_id"].toString(), address, stripeId};
}

QList<QJsonObject> World::pricesAtStripe(const QStringList& ids) {
    QList<QJsonObject> prices;
    for (const QString& id : ids) {
        if (m_stripe.object(id).isEmpty()) {
            m_stripe.put(makePrice(id, "Special offer", 900, "usd", "month"));
        }
        prices << m_stripe.object(id);
    }
    return prices;
}

Subscription World::subscribe(const Reader& reader, Ago ago, const SubscribeOptions& options) {
    const QList<QJsonObject> prices = pricesAtStripe(options.prices);
    const Ago usual = prices.value(0).value("recurring")["interval"] == "year" ? year : month;
    const Ago length = options.length == Ago::zero() ? usual : options.length;
    const QJsonObject subscription =
        merged(makeSubscription(reader.stripeId, prices, unixTime(ago), unixTime(ago - length)), options.fields);
    if (options.fate == Fate::Normal) {
        m_database.run("select sandbox.welcome($1, $2)", {subscription, at(ago)});
    }
    return {m_stripe.put(subscription), emitEvent("customer.subscription.created", subscription, ago, options.fate)};
}

Event World::change(const Subscription& subscription, Ago ago, const QJsonObject& fields, Fate fate) {
    const QJsonObject before = render(m_stripe.object(subscription.id), {.embeddedItems = always});
    QJsonObject previous;
    for (const QString& name : fields.keys()) {
        previous[name] = before.contains(name) ? before[name] : QJsonValue();
    }
    return emitEvent("customer.subscription.updated", m_stripe.update(subscription.id, fields), ago, fate, previous);
}

Event World::changePrices(const Subscription& subscription, Ago ago, const QStringList& prices, Fate fate) {
    return change(subscription, ago, {{"items", makeItems(subscription.id, pricesAtStripe(prices), unixTime(ago))}},
                  fate);
}

Event World::turnPeriod(const Subscription& subscription, Fate fate) {
    const QJsonObject old = m_stripe.object(subscription.id);
    const qint64 turn = old["current_period_end"].toInteger();
    const qint64 length = turn - old["current_period_start"].toInteger();
    return change(subscription, Ago(m_now.toSecsSinceEpoch() - turn),
                  {{"current_period_start", turn}, {"current_period_end", turn + length}}, fate);
}

Event World::renew(const Subscription& subscription, Fate fate) {
    Event renewal = turnPeriod(subscription, fate);
    if (const Ago charged = Ago(renewal.created.secsTo(m_now)) - hour; charged >= Ago::zero()) {
        invoice(subscription, charged);
    }
    return renewal;
}

Event World::cancel(const Subscription& subscription, Ago ago, Fate fate, const QString& reason) {
    const qint64 time = unixTime(ago);
    const QJsonObject ended = m_stripe.update(
        subscription.id, {{"status", "canceled"},
                          {"canceled_at", m_stripe.object(subscription.id).value("canceled_at").toInteger(time)},
                          {"ended_at", time},
                          {"cancellation_details", QJsonObject{{"reason", reason}}}});
    return emitEvent("customer.subscription.deleted", ended, ago, fate);
}

Lapse World::lapsed(Fate fate, const std::optional<Reader>& given) {
    const Reader who = given ? *given : reader();
    const Subscription subscription = subscribe(who, month + 2 * day);
    return {who, subscription, renew(subscription, fate)};
}

QJsonObject World::newInvoice(const Subscription& subscription, Ago ago, bool paid) {
    QJsonObject invoice = makeInvoice(m_stripe.object(subscription.id), unixTime(ago), paid);
    invoice["customer_email"] = m_stripe.object(invoice.value("customer").toString()).value("email").toString();
    if (paid) {
        const QJsonObject payment = makeCharge(invoice, unixTime(ago));
        invoice["charge"] = m_stripe.put(payment);
        invoice["payment_intent"] = m_stripe.put(makePaymentIntent(payment));
    }
    m_stripe.update(subscription.id, {{"latest_invoice", m_stripe.put(invoice)}});
    return invoice;
}

Event World::invoice(const Subscription& subscription, Ago ago, Fate fate) {
    return emitEvent("invoice.paid", newInvoice(subscription, ago, true), ago, fate);
}

Event World::failedInvoice(const Subscription& subscription, Ago ago, Fate fate) {
    return emitEvent("invoice.payment_failed", newInvoice(subscription, ago, false), ago, fate);
}

QString World::chargeOf(const Event& invoicePaid) const {
    return m_stripe.object(invoicePaid.objectId).value("charge").toString();
}

Event World::charge(const Reader& reader, Ago ago, Fate fate) {
    const QJsonObject payment = makeCharge(
        {{"id", QJsonValue()}, {"customer", reader.stripeId}, {"amount_due", 900}, {"currency", "usd"}}, unixTime(ago));
    m_stripe.putAll({payment, makePaymentIntent(payment)});
    return emitEvent("charge.succeeded", payment, ago, fate);
}

Event World::dispute(const QString& chargeId, Ago ago, Fate fate) {
    const QJsonObject opened = makeDispute(m_stripe.update(chargeId, {{"disputed", true}}), unixTime(ago));
    m_stripe.put(opened);
    return emitEvent("charge.dispute.created", opened, ago, fate);
}

Event World::refund(const QString& chargeId, Ago ago, Fate fate) {
    const QJsonObject refunded =
        m_stripe.update(chargeId, {{"refunded", true}, {"amount_refunded", m_stripe.object(chargeId).value("amount")}});
    m_stripe.put(makeRefund(refunded, unixTime(ago)));
    return emitEvent("charge.refunded", refunded, ago, fate, {{"refunded", false}, {"amount_refunded", 0}});
}

Event World::deleteCustomer(const QString& stripeId, Ago ago, Fate fate) {
    const QJsonObject last = m_stripe.object(stripeId);
    m_stripe.update(stripeId, {{"deleted", true}});
    return emitEvent("customer.deleted", last, ago, fate);
}

Event World::emitEvent(const QString& type, const QJsonObject& object, Ago ago, Fate fate,
                       const QJsonObject& previous) {
    const bool sent = m_stripe.sends(type);
    const QString id =
        m_stripe.put(merged(makeEvent(type, object, unixTime(ago), previous), {{"pending_webhooks", sent ? 1 : 0}}));
    Event event{id, type, at(ago), object["id"].toString(), m_stripe.payload(id)};
    // Two seconds later, but not in the future.
    const Ago arrival = std::min(ago, std::max(ago - 2 * second, justNow()));
    if (sent && m_billing.accepts()) {
        deliver(event, arrival, fate);
    } else if (sent && m_billing.mode() != BillingMode::Down) {
        m_billing.refuse(QJsonDocument(event.payload).toJson(), at(arrival));
    }
    return event;
}

void World::deliver(const Event& event, Ago arrival, Fate fate) {
    if (m_billing.receive(event.payload, at(arrival), fate) == 200 && !m_stripe.object(event.id).isEmpty()) {
        m_stripe.update(event.id, {{"pending_webhooks", 0}});
    }
}

bool World::grants(const Reader& reader) {
    return !granted({reader.id}).isEmpty();
}

QStringList World::granted(const QStringList& ids) {
    return m_database.column("select id from unnest($1::text[]) id where sandbox.grants(id)", {ids});
}

std::optional<StoredSubscription> World::stored(const Subscription& subscription) {
    const QVariantMap row = m_database.row("select * from sandbox.stored($1)", {subscription.id});
    if (row.isEmpty()) {
        return std::nullopt;
    }
    return StoredSubscription{row["id"].toString(),           row["status"].toString(),
                              row["price"].toString(),        row["period_start"].toDateTime(),
                              row["period_end"].toDateTime(), row["canceled_at"].toDateTime(),
                              row["marker"].toDateTime(),     row["cancel_at_period_end"].toBool()};
}

QDateTime World::periodEnd(const Subscription& subscription) const {
    return QDateTime::fromSecsSinceEpoch(m_stripe.object(subscription.id).value("current_period_end").toInteger())
        .toUTC();
}

QString World::outcome(const Event& event) {
    return m_database.value("select sandbox.outcome($1)", {event.id}).toString();
}

QString World::fingerprint(const QString& table) {
    return m_database.value("select md5(coalesce(string_agg(t::text, ',' order by t::text), '')) from " + table + " t")
        .toString();
}

QString World::addLogin(const QString& name, const QString& role, const QString& password) {
    const QString login = Database::quoted(name);
    // Roles belong to the cluster, so another world may have made this one.
    if (m_database.value("select 1 from pg_roles where rolname = $1", {name}).isNull()) {
        m_database.run("create role " + login + " login");
        m_lease.logins << name;
    }
    if (!role.isEmpty()) {
        m_database.run("grant " + Database::quoted(role) + " to " + login);
    }
    if (!password.isEmpty()) {
        const QString literal = m_database.value("select quote_literal($1::text)", {password}).toString();
        m_database.run(QString("alter role %1 password %2; grant %3 to %1").arg(login, literal, Cluster::passwordRole));
    }
    return name;
}

QString World::databaseUrl(const QString& login) const {
    return m_lease.cluster.url(m_lease.database, login);
}

QString World::writeConfig(const ConfigOptions& options) {
    QString path = m_folder.filePath(QString("config-%1.toml").arg(++m_serial));
    const QString access = options.untilPeriodEnd.has_value() || site().isBilling()
                               ? QString("[access]\nuntil_period_end = %1\n\n")
                                     .arg(options.untilPeriodEnd.value_or(true) ? "true" : "false")
                               : QString();
    const QString text =
        QString("%1\n[database]\nurl = \"%2\"\n\n[stripe]\napi_base = \"%3\"\nwebhook_endpoint = \"%4\"\n\n%5%6\n")
            .arg(options.before, databaseUrl(options.login), stripeUrl(), StripeSimulator::endpointId, access,
                 options.after);
    writeFile(path, text.toUtf8());
    return path;
}

} // namespace readerdesk::sandbox
