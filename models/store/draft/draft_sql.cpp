#include "models/store/draft/draft_sql.h"

#include "models/core/text.h"
#include "models/domain/stripe/statuses.h"
#include "models/store/draft/draft_repairs.h"
#include "models/store/draft/draft_text.h"

#include <QRegularExpression>

namespace readerdesk::store {
namespace {

QString draftedSelect(const QStringList& columns, const QString& from) {
    return "select " + columns.join(",\n       ") + "\n  from " + from;
}

QString draftedJoin(const char* kind, const QString& alias, const Place& joined, const QString& other) {
    return kind + draftedTable(*joined.table) + ' ' + alias + " on " + draftedColumn(alias, joined) + " = " + other;
}

QString readersQuery(const Layout& layout) {
    const QString id = draftedColumn("r", layout.reader.place);
    QString from = draftedTable(*layout.reader.place.table) + " r";
    QStringList columns = {id + " as id",
                           (layout.email ? draftedColumn(layout.emailLink ? "e" : "r", layout.email.place) : "null") +
                               "::text as email"};
    if (layout.emailLink) {
        from += draftedJoin("\n  left join ", "e", layout.emailLink.to, draftedColumn("r", layout.emailLink.from));
    }
    if (layout.customer) {
        columns.append(draftedColumn("r", layout.customer.place) + " as customer_id");
    }
    if (layout.title) {
        columns.append(draftedColumn("r", layout.title.place) + " as title");
    }
    return draftedSelect(columns, from);
}

QString customersQuery(const Layout& layout) {
    const QString customer = draftedColumn("c", layout.furtherCustomer.place);
    return draftedSelect({draftedColumn("c", layout.customerLink.from) + " as reader_id", customer + " as customer_id"},
                         draftedTable(*layout.furtherCustomer.place.table) + " c\n where " + customer + " is not null");
}

QString membersQuery(const TeamMembers& members) {
    QString from = draftedTable(*members.team.from.table) + " m";
    if (members.person) {
        from += draftedJoin("\n  join ", "p", members.person.to, draftedColumn("m", members.person.from));
    }
    return draftedSelect({draftedColumn("m", members.team.from) + " as reader_id",
                          draftedColumn(members.person ? "p" : "m", members.email.place) + "::text as email"},
                         from);
}

QString plansQuery(const Layout& layout) {
    QStringList selects;
    for (const Place& price : layout.planPrices) {
        const QString priceId = draftedColumn("p", price);
        const QString name =
            layout.planTitle ? "coalesce(" + draftedColumn("p", layout.planTitle) + ", " + priceId + ')' : priceId;
        selects.append(
            draftedSelect({draftedColumn("p", layout.plan.to) + " as id", name + " as name", priceId + " as price_id"},
                          draftedTable(*price.table) + " p\n where " + priceId + " is not null"));
    }
    return selects.join("\nunion all\n");
}

/// Without a status, a reader's one row stands for whichever of their subscriptions is best.
bool namesItsSubscription(const Layout& layout) {
    const bool hasCustomers = layout.customer || layout.furtherCustomer;
    return layout.at(Part::Subscription) && (layout.at(Part::Status) || !layout.oneRowPerReader || !hasCustomers);
}

/// The stored fields, each with its column's expression. A day is too coarse to compare with Stripe's time.
QList<std::pair<QString, QString>> storedFields(const Layout& layout) {
    const ColumnSql sql(layout);
    QList<std::pair<QString, QString>> fields;
    if (layout.at(Part::Price)) {
        fields.append({"plan", sql.of(Part::Price)});
    }
    for (const Part part : {Part::PeriodStart, Part::PeriodEnd, Part::CanceledAt}) {
        if (layout.at(part) && kindOf(*layout.at(part).column) != ValueKind::Day) {
            fields.append({codeOf(part), sql.readTime(part)});
        }
    }
    if (layout.at(Part::CancelAtPeriodEnd)) {
        fields.append({"cancel_at_period_end", sql.of(Part::CancelAtPeriodEnd)});
    }
    return fields;
}

QString subscriptionsQuery(const Layout& layout) {
    const ColumnSql sql(layout);
    const bool bridged = layout.owner && layout.ownerKey.table != layout.holder;
    const QString access = layout.decisive == Part::Status ? QString() : sql.readAccess();
    QStringList columns = {
        draftedColumn("s", rowKeyOf(layout)) + " as id",
        draftedColumn(bridged ? "o" : "s", layout.owner ? layout.ownerKey : layout.reader.place) + " as reader_id",
        (namesItsSubscription(layout) ? sql.of(Part::Subscription) : "null::text") + " as stripe_id",
        (layout.at(Part::Status) ? sql.readStatus() : "case when " + access + " then 'active' else 'canceled' end") +
            " as status"};
    for (const auto& [field, expression] : storedFields(layout)) {
        columns.append(expression + " as " + (field == u"plan" ? "plan_id" : field));
    }
    if (layout.decisive == Part::PaidUntil && !layout.at(Part::PeriodEnd)) {
        columns.append(sql.readTime(Part::PaidUntil) + " as period_end");
    }
    if (layout.at(Part::UpdatedAt) && !layout.holderIsReaders()) {
        columns.append(sql.readTime(Part::UpdatedAt) + " as updated_at");
    }
    if (!access.isEmpty()) {
        columns.append(access + " as grants");
    }
    QString from = draftedTable(*layout.holder) + " s";
    if (bridged) {
        from += draftedJoin("\n  join ", "o", layout.owner.to, draftedColumn("s", layout.owner.from));
    }
    if (layout.at(Part::DeletedAt) && !layout.holderIsReaders()) {
        from += "\n where " + sql.of(Part::DeletedAt) + " is null";
    }
    return draftedSelect(columns, from);
}

NamedStatements draftedIndexes(const Layout& layout) {
    NamedStatements indexes;
    QList<Place> covered;
    const auto add = [&](const char* purpose, const Place& place, bool isEmail = false) {
        if (!place || covered.contains(place) || (!isEmail && place.column->indexed)) {
            return;
        }
        covered.append(place);
        const QString column = draftedColumn({}, place);
        indexes.append({QString("readerdesk_") + purpose,
                        draftedTable(*place.table) + " (" +
                            (isEmail ? "left(lower(btrim(" + column + "::text)), 255)" : column) + ')'});
    };
    add("readers_email", layout.email.place, true);
    add("readers_person", layout.emailLink.from);
    add("readers_customer", layout.customer.place);
    add("members_email", layout.members.email.place, true);
    add("members_team", layout.members.team.from);
    add("members_person", layout.members.person.from);
    add("customers_customer", layout.furtherCustomer.place);
    add("customers_reader", layout.customerLink.from);
    add("subscriptions_owner", layout.owner.from);
    add("subscriptions_stripe_id", namesItsSubscription(layout) ? layout.at(Part::Subscription) : Place());
    return indexes;
}

QStringList draftedTables(const Layout& layout) {
    QStringList names = {layout.holder->sqlName};
    for (const Place& place : {layout.reader.place, layout.email.place, layout.furtherCustomer.place, layout.owner.to,
                               layout.members.team.from, layout.members.email.place, layout.plan.to}) {
        if (place) {
            names.append(place.table->sqlName);
        }
    }
    return distinct(names);
}

QStringList storableStatusesOf(const Layout& layout) {
    const Place column = layout.at(Part::Status);
    QStringList statuses = subscriptionStatuses();
    if (column && kindOf(*column.column) == ValueKind::Enum) {
        const QStringList labelled = layout.statuses.values();
        statuses.removeIf([&](const QString& status) { return status != u"canceled" && !labelled.contains(status); });
    }
    return statuses;
}

} // namespace

DraftedSql draftSql(const Layout& layout) {
    DraftedSql sql = draftRepairs(layout);
    sql.tables = draftedTables(layout);
    sql.storableStatuses = storableStatusesOf(layout);
    if (namesItsSubscription(layout)) {
        sql.stores = layout.at(Part::Status) ? QStringList("status") : QStringList();
        for (const auto& field : storedFields(layout)) {
            sql.stores.append(field.first);
        }
    }
    sql.queries = {{"readers", readersQuery(layout)}};
    if (layout.furtherCustomer) {
        sql.queries.append({"customers", customersQuery(layout)});
    }
    if (layout.members.team) {
        sql.queries.append({"members", membersQuery(layout.members)});
    }
    if (layout.plan) {
        sql.queries.append({"plans", plansQuery(layout)});
    }
    sql.queries.append({"subscriptions", subscriptionsQuery(layout)});
    sql.indexes = draftedIndexes(layout);
    return sql;
}

} // namespace readerdesk::store
