#include "models/core/parallel.h"
#include "models/domain/draft/layout.h"
#include "tests/support/runner.h"

namespace readerdesk::testing {
namespace {

struct Sketch {
    QList<SiteTable> tables;
    Sample sample;
};

void addSketchedColumn(SiteTable& table, const QStringList& words) {
    static const QMap<QString, QString> types = {{"int4", "integer"},
                                                 {"int8", "bigint"},
                                                 {"bool", "boolean"},
                                                 {"timestamp", "timestamp without time zone"},
                                                 {"timestamptz", "timestamp with time zone"}};
    SiteColumn column;
    column.name = QString(words.first()).replace('~', ' ');
    column.type = "text";
    for (const QString& word : words.mid(1)) {
        if (word == u"pk") {
            column.unique = true;
            table.primaryKey = {column.name};
        } else if (word.startsWith('>')) {
            column.references = ("public." + word.mid(1)).section('.', -3, -2);
            column.referencedColumn = word.section('.', -1);
        } else if (word.startsWith(u"enum=")) {
            column.labels = word.mid(5).split('|');
        } else if (word.startsWith(u"default=")) {
            column.defaultSql = '\'' + word.mid(8) + "'::text";
        } else if (!word.startsWith('=')) {
            column.type = types.value(word, word);
        }
    }
    table.columns.append(column);
}

/// "users: id int4 pk, email =a@b.test|c@d.test; subs: user_id int4 >users.id". After = come the values that a sample
/// would find, and ~ stands for a space.
Sketch sketch(const QString& text) {
    Sketch made;
    QMap<QString, QStringList> values;
    for (const QString& table : text.split("; ")) {
        const QStringList name = QString("public." + table.section(": ", 0, 0)).replace('~', ' ').split('.');
        made.tables.append(SiteTable());
        made.tables.last().schema = name[name.size() - 2];
        made.tables.last().name = name.last();
        made.tables.last().sqlName = name.last(2).join('.');
        for (const QString& column : table.section(": ", 1).split(", ")) {
            addSketchedColumn(made.tables.last(), column.split(' '));
            values[name.last() + made.tables.last().columns.last().name] =
                column.section(" =", 1).split('|', Qt::SkipEmptyParts);
        }
    }
    for (const Place& place : flattened(worthSampling(made.tables))) {
        for (const QString& value : values.value(place.table->name + place.column->name)) {
            made.sample[place.column].insert(value, 1);
        }
    }
    return made;
}

QStringList guessedColumns(const Layout& layout) {
    QStringList columns;
    for (const auto& [part, guess] : guessesOf(layout)) {
        columns.append(codeOf(part) + '=' + guess.place.table->name + '.' +
                       QString(guess.place.column->name).replace(' ', '~'));
    }
    return columns;
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void aNamesStyleMakesNoDifference() {
        for (const char* name : {"stripe_customer_id", "stripeCustomerId", "StripeCustomerID", "STRIPE_CUSTOMER_ID",
                                 "stripecustomerid", "Stripe Customer-Id", "stripeCustomerIDs"}) {
            QCOMPARE(NameWords(name).words().join(' '), "stripe customer id");
        }
        QCOMPARE(NameWords("subscriptionstatus").words().join(' '), "subscription status");
        QCOMPARE(NameWords("tbl_Companies").words().join(' '), "tbl company");
        QCOMPARE(NameWords("provider").words().join(' '), "provider");
    }

    void guesses_data() {
        QTest::addColumn<QString>("tables");
        QTest::addColumn<QString>("shape");
        QTest::addColumn<QString>("wanted");
        const auto row = [](const char* name, const char* tables, const char* shape, const char* wanted) {
            QTest::newRow(name) << tables << shape << wanted;
        };
        row("a flag among others",
            "users: id int4 pk, email, is_admin bool, email_verified bool, is_active bool, newsletter_subscribed bool, "
            "is_pro bool, stripe_customer_id",
            "flag", "reader=users.id email=users.email customer=users.stripe_customer_id flag=users.is_pro");
        row("PascalCase", "AspNetUsers: Id pk, Email, NormalizedEmail, IsPremium bool, StripeCustomerID", "flag",
            "email=AspNetUsers.Email customer=AspNetUsers.StripeCustomerID flag=AspNetUsers.IsPremium");
        row("folded to lower case", "appuser: id int8 pk, emailaddress, stripecustomerid, haspaid bool", "flag",
            "email=appuser.emailaddress customer=appuser.stripecustomerid flag=appuser.haspaid");
        row("prefixes", "tbl_members: mem_id int4 pk, mem_email, mem_stripe_cust, mem_paid_until date", "paid_until",
            "reader=tbl_members.mem_id email=tbl_members.mem_email paid_until=tbl_members.mem_paid_until");
        row("spaces", "Site~Readers: No int4 pk, E-Mail, Stripe~Customer, Is~Subscriber bool", "flag",
            "email=Site~Readers.E-Mail flag=Site~Readers.Is~Subscriber");
        row("values alone",
            "kunden: nr int4 pk, kontakt =a@b.test, ref =cus_1|cus_2, abo =sub_1, zustand =active|past_due",
            "status_columns", "email=kunden.kontakt customer=kunden.ref subscription=kunden.abo status=kunden.zustand");
        row("values outweigh a name", "users: id int4 pk, email, customer_id =C-17, billing_ref =cus_1, pro bool",
            "flag", "customer=users.billing_ref");
        row("a plan's name", "users: id uuid pk, email, status =active|banned, stripe_id, plan default=starter =team",
            "plan_name", "customer=users.stripe_id plan_name=users.plan");
        row("a period's end and no status",
            "User: id pk, email, stripeCustomerId, stripeSubscriptionId, stripeCurrentPeriodEnd timestamp, "
            "trialEndsAt timestamp",
            "paid_until", "paid_until=User.stripeCurrentPeriodEnd subscription=User.stripeSubscriptionId");
        row("a profile beside the login",
            "auth.users: id uuid pk, email, email_change; profiles: id uuid pk >auth.users.id, stripe_customer_id, "
            "is_subscribed bool",
            "flag",
            "reader=users.id email=users.email customer=profiles.stripe_customer_id flag=profiles.is_subscribed");
        row("keyed by Stripe's id",
            "auth.users: id uuid pk, email; customers: id uuid pk >auth.users.id, stripe_customer_id; "
            "subscriptions: id pk, user_id uuid >auth.users.id, status enum=active|trialing|canceled, price_id, "
            "current_period_end timestamptz, trial_end timestamptz",
            "subscriptions_table",
            "reader=users.id customer=customers.stripe_customer_id subscription=subscriptions.id "
            "owner=subscriptions.user_id price=subscriptions.price_id period_end=subscriptions.current_period_end");
        row("camelCase with no keys",
            "User: id pk, email, stripeCustomerId; Subscription: id pk, userId, stripeSubscriptionId, "
            "status enum=ACTIVE|PAST_DUE|CANCELLED, currentPeriodEnd int4, cancelAtPeriodEnd bool",
            "subscriptions_table",
            "owner=Subscription.userId subscription=Subscription.stripeSubscriptionId "
            "cancel_at_period_end=Subscription.cancelAtPeriodEnd period_end=Subscription.currentPeriodEnd");
        row("through a table of customers",
            "users: id int8 pk, email; billing_customers: id int8 pk, user_id int8 >users.id, email, processor_id; "
            "billing_subscriptions: id int8 pk, customer_id int8 >billing_customers.id, external_id, state",
            "subscriptions_table",
            "reader=users.id customer=billing_customers.processor_id subscription=billing_subscriptions.external_id "
            "status=billing_subscriptions.state");
        row("tied by Stripe's customer",
            "people: id int4 pk, email, stripe_customer_id; subs: stripe_subscription_id pk, stripe_customer_id, "
            "status",
            "subscriptions_table", "reader=people.id owner=subs.stripe_customer_id");
        row("among look-alikes",
            "users: id int4 pk, email, stripe_customer_id; "
            "invoices: id pk, user_id int4 >users.id, stripe_subscription_id =sub_1, status =active|past_due; "
            "push_subscriptions: id pk, user_id int4 >users.id, status =active; "
            "subscriptions_backup: id int4 pk, user_id int4, stripe_subscription_id =sub_1, status =active; "
            "subscriptions: id int4 pk, created_by int4 >users.id, user_id int4 >users.id, stripe_subscription_id, "
            "status",
            "subscriptions_table", "owner=subscriptions.user_id status=subscriptions.status");
        row("a table of plans",
            "users: id int4 pk, email, stripe_customer_id; plans: id int4 pk, name, stripe_price_id; "
            "memberships: id int4 pk, user_id int4, plan_id int4 >plans.id, stripe_subscription_id, "
            "subscription_status",
            "subscriptions_table", "reader=users.id price=memberships.plan_id");
        row("columns of a team",
            "users: id int4 pk, email; teams: id int4 pk, name, stripe_customer_id, stripe_subscription_id, plan_name, "
            "subscription_status; invitations: id int4 pk, team_id int4 >teams.id, email; "
            "team_members: id int4 pk, user_id int4 >users.id, team_id int4 >teams.id",
            "status_columns",
            "reader=teams.id title=teams.name member=team_members.team_id email=users.email "
            "status=teams.subscription_status");
        row("people who each have one team",
            "Organisations: Id uuid pk, StripeId, BillingStatus; Users: Id uuid pk, Email, OrgId uuid",
            "status_columns", "reader=Organisations.Id member=Users.OrgId email=Users.Email");
        row("a team's subscriptions",
            "users: id pk, email; workspaces: id pk, stripe_customer_id; workspace_users: workspace_id, user_id; "
            "subscriptions: id pk =sub_1, user_id, workspace_id, status",
            "subscriptions_table",
            "reader=workspaces.id owner=subscriptions.workspace_id member=workspace_users.workspace_id");
    }

    void guesses() {
        QFETCH(const QString, tables);
        QFETCH(const QString, shape);
        QFETCH(const QString, wanted);
        const Sketch made = sketch(tables);
        const std::optional<Layout> layout = guessLayout(made.tables, made.sample);
        QVERIFY(layout);
        const QStringList guessed = guessedColumns(*layout).replaceInStrings(" ", "~");
        for (const QString& guess : wanted.split(' ')) {
            QVERIFY2(guessed.contains(guess), qPrintable(guess + " is not among " + guessed.join(' ')));
        }
        QCOMPARE(codeOf(layout->shape()), shape);
    }

    void nothingIsMadeUp_data() {
        QTest::addColumn<QString>("tables");
        QTest::newRow("only an admin's flag") << "users: id int4 pk, email, stripe_customer_id, is_admin bool";
        QTest::newRow("an account's status") << "users: id int4 pk, email, stripe_customer_id, status =active|paused";
        QTest::newRow("nothing of Stripe") << "users: id int4 pk, email, is_pro bool";
        QTest::newRow("another processor") << "users: id int4 pk, email, paddle_customer_id, is_pro bool";
        QTest::newRow("no address") << "users: id int4 pk, stripe_customer_id, is_pro bool";
    }

    void nothingIsMadeUp() {
        QFETCH(const QString, tables);
        const Sketch made = sketch(tables);
        QVERIFY(!guessLayout(made.tables, made.sample));
        const LayoutGaps gaps = findGaps(made.tables, made.sample);
        QCOMPARE(int(gaps.emails.isEmpty()) + int(gaps.stripeIds.isEmpty()) + int(gaps.states.isEmpty()), 1);
    }

    void secretsAreNeverSampled() {
        const Sketch made =
            sketch("users: id int4 pk, email, password, passwordHash, pwd, api_key, APIKey, totp_seed, "
                   "resetToken, salt, stripe_secret, recovery_codes, encrypted_ssn; sessions: id, data; "
                   "api_keys: name, value; vault.entries: value");
        const QList<Place> sampled = flattened(worthSampling(made.tables));
        QCOMPARE(sampled.size(), 1);
        QCOMPARE(sampled.first().column->name, "email");
    }
};

READERDESK_TEST(LayoutTest)

} // namespace readerdesk::testing

#include "layout_test.moc"
