#include "models/store/draft/draft_repairs.h"

#include "models/store/draft/draft_text.h"

namespace readerdesk::store {
namespace {

constexpr auto wholeSecondNow = "date_trunc('second', now())";

/// The values of one write, by column.
class DraftedRow {
public:
    DraftedRow(const Layout& layout, bool isNew) : m_layout(&layout), m_sql(layout), m_isNew(isNew) {
        for (const Part part : layout.parts.keys()) {
            if (const QString value = valueOf(part); !value.isEmpty()) {
                set(*layout.at(part).column, value);
            }
        }
    }

    void set(const SiteColumn& column, const QString& value) {
        if (!column.generated && !has(column)) {
            m_values.append({&column, value});
        }
    }
    bool has(const SiteColumn& column) const {
        return std::ranges::any_of(m_values, [&](const auto& value) { return value.first == &column; });
    }

    QString assignments() const {
        QStringList each;
        for (const auto& [column, value] : m_values) {
            each.append(draftedName(column->name) + " = " + value);
        }
        return each.join(",\n       ");
    }

    QString columnsAndValues() const {
        QStringList names;
        QStringList values;
        for (const auto& [column, value] : m_values) {
            names.append(draftedName(column->name));
            values.append(value);
        }
        return "\n       (" + names.join(",\n        ") + ")\nvalues (" + values.join(",\n        ") + ')';
    }

private:
    QString old(Part part) const { return m_isNew ? "null" : m_sql.of(part); }

    /// A column that cannot be null keeps what it has where Stripe gives nothing.
    QString time(Part part, const QString& instant) const {
        const SiteColumn& column = *m_layout->at(part).column;
        const QString value = m_sql.writeTime(column, instant);
        return column.notNull
                   ? "coalesce(" + value + ", " + (m_isNew ? m_sql.writeTime(column, wholeSecondNow) : old(part)) + ')'
                   : value;
    }

    /// A new state has only the fields that are compared. The others come from Stripe's object.
    QString stripesTime(Part part, const QString& field) const {
        const bool isPeriod = field.startsWith(u"current_period");
        const bool compared = part == Part::PaidUntil ? m_layout->oneRowPerReader && !m_layout->at(Part::Status)
                                                      : (isPeriod || part == Part::CanceledAt) &&
                                                            kindOf(*m_layout->at(part).column) != ValueKind::Day;
        const QString own = "{{object}}::jsonb ->> '" + field + '\'';
        return compared ? "{{" + field + "}}::timestamptz"
               : isPeriod
                   ? "to_timestamp(coalesce(" + own + ", {{object}}::jsonb #>> '{items,data,0," + field + "}')::bigint)"
                   : "to_timestamp((" + own + ")::bigint)";
    }

    QString paidUntil() const {
        const SiteColumn& column = *m_layout->at(Part::PaidUntil).column;
        const QString ended =
            m_sql.writeTime(column, wholeSecondNow) + (kindOf(column) == ValueKind::Day ? " - 1" : "");
        return "case when {{grants}} then greatest(" + old(Part::PaidUntil) + ", " +
               m_sql.writeTime(column, stripesTime(Part::PaidUntil, "current_period_end")) +
               ")\n            else least(" + old(Part::PaidUntil) + ", " + ended + ") end";
    }

    /// Beside something else that gives access, it is written only where both of its values are known.
    QString planName() const {
        const SiteColumn& column = *m_layout->at(Part::PlanName).column;
        const bool onePaid = m_layout->paidPlans.size() == 1;
        const bool keepsName = !m_layout->oneRowPerReader || m_layout->freePlans.isEmpty();
        if (m_layout->decisive != Part::PlanName && (!onePaid || keepsName)) {
            return {};
        }
        const QString free = !m_layout->freePlans.isEmpty() ? draftedLiteral(m_layout->freePlans.first())
                             : column.notNull               ? "'free'"
                                                            : "null";
        const QString paid = onePaid ? draftedLiteral(m_layout->paidPlans.first())
                                     : "case {{plan_id}} when 'price_…' then 'the plan''s name' end";
        // The sample may have missed a rarer paid plan, which a reader must keep.
        const QString kept =
            m_isNew ? QString()
                    : "\n            when " + m_sql.readPlanIsPaid() + " then " + old(Part::PlanName) + "::text";
        return ColumnSql::asTypeOf(column, "case when not {{grants}} then " + free + kept + " else " + paid + " end");
    }

    QString valueOf(Part part) const {
        const bool follows = m_layout->oneRowPerReader && !m_layout->at(Part::Status);
        switch (part) {
        case Part::Customer: return m_isNew ? "{{customer}}" : QString();
        case Part::Subscription:
            return follows && !m_isNew ? "case when {{grants}} then {{subscription}} else " + old(part) + " end"
                                       : "{{subscription}}";
        case Part::Status: return m_sql.writeStatus();
        case Part::Flag: return "{{grants}}";
        case Part::PaidUntil: return paidUntil();
        case Part::PlanName: return planName();
        case Part::Price: return m_isNew ? "{{plan_id}}" : "coalesce({{plan_id}}, " + old(part) + ')';
        case Part::Product: return "coalesce({{object}}::jsonb #>> '{items,data,0,price,product}', " + old(part) + ')';
        case Part::PeriodStart:
        case Part::PeriodEnd: return time(part, stripesTime(part, "current_" + codeOf(part)));
        case Part::CancelAtPeriodEnd: return "{{cancel_at_period_end}}";
        case Part::CanceledAt:
        case Part::CancelAt:
        case Part::EndedAt:
        case Part::TrialStart:
        case Part::TrialEnd: return time(part, stripesTime(part, codeOf(part)));
        case Part::CreatedAt: return m_isNew ? m_sql.writeTime(*m_layout->at(part).column, "now()") : QString();
        case Part::UpdatedAt: return m_sql.writeTime(*m_layout->at(part).column, "now()");
        case Part::DeletedAt: return m_isNew ? "null" : QString();
        default: return {};
        }
    }

    const Layout* m_layout;
    ColumnSql m_sql;
    bool m_isNew;
    QList<std::pair<const SiteColumn*, QString>> m_values;
};

QString ownerOfNewRow(const Layout& layout) {
    if (layout.ownerKey.table == layout.holder) {
        return "{{reader_id}}";
    }
    const bool bridgeHasCustomer = layout.furtherCustomer.place.table == layout.ownerKey.table;
    return "(select " + draftedColumn("o", layout.owner.to) + " from " + draftedTable(*layout.ownerKey.table) +
           " o where " + draftedColumn("o", layout.ownerKey) + " = {{reader_id}}" +
           (bridgeHasCustomer ? " and " + draftedColumn("o", layout.furtherCustomer.place) + " = {{customer}})" : ")");
}

void draftInsert(const Layout& layout, DraftedSql& sql) {
    DraftedRow row(layout, true);
    row.set(*layout.owner.from.column, ownerOfNewRow(layout));
    for (const SiteColumn& column : layout.holder->columns) {
        const ValueKind kind = kindOf(column);
        const bool isTime = kind == ValueKind::ZonedTime || kind == ValueKind::ZonelessTime || kind == ValueKind::Day;
        if (row.has(column) || column.generated) {
            continue;
        }
        if (kind == ValueKind::Integer && NameWords(column.name).is("quantity")) {
            row.set(column, "coalesce(({{object}}::jsonb #>> '{items,data,0,quantity}')::integer, 1)");
        } else if (column.hasDefault) {
            // A time that defaults to now would say that the subscription has just ended, or been paused.
            if (isTime && !column.notNull) {
                row.set(column, "null");
            }
        } else if (layout.holder->primaryKey == QStringList(column.name) &&
                   (kind == ValueKind::Uuid || kind == ValueKind::Text)) {
            row.set(column, "gen_random_uuid()");
        } else if (column.notNull) {
            sql.unfillable.append({layout.holder, &column});
        }
    }
    if (sql.unfillable.isEmpty()) {
        sql.repair.append({"insert", "insert into " + draftedTable(*layout.holder) + row.columnsAndValues()});
    }
}

/// A link never replaces a customer that the site has, and is drafted only where it can be taken back.
void draftLink(const Layout& layout, DraftedSql& sql) {
    const Place customer = layout.customer ? layout.customer.place : layout.furtherCustomer.place;
    const Place owner = layout.customer ? layout.reader.place : layout.customerLink.from;
    if (!customer || customer.column->notNull) {
        return;
    }
    const QString table = draftedTable(*customer.table);
    const QString column = draftedColumn({}, customer);
    const auto setting = [&](const QString& value, const QString& before) {
        return "update " + table + " set " + column + " = " + value + "\n where " + draftedColumn({}, owner) +
               " = {{reader_id}} and " + column + ' ' + before;
    };
    const auto isFilled = [&](const SiteColumn& each) {
        return !each.notNull || each.hasDefault || each.generated || &each == owner.column;
    };
    if (layout.customer) {
        sql.repair.append({"link", setting("{{customer}}", "is null")});
    } else if (customer.table != layout.holder && owner.column->unique &&
               std::ranges::all_of(customer.table->columns, isFilled)) {
        sql.repair.append({"link", "insert into " + table + " as c (" + draftedColumn({}, owner) + ", " + column +
                                       ") values ({{reader_id}}, {{customer}})\n    on conflict (" +
                                       draftedColumn({}, owner) + ") do update set " + column +
                                       " = {{customer}}\n where " + draftedColumn("c", customer) + " is null"});
    } else {
        return;
    }
    sql.repair.append({"unlink", setting("null", "= {{customer}}")});
}

} // namespace

Place rowKeyOf(const Layout& layout) {
    const Place key = keyOf(*layout.holder);
    return key                                                          ? key
           : layout.oneRowPerReader && layout.owner.from.column->unique ? layout.owner.from
                                                                        : layout.at(Part::Subscription);
}

DraftedSql draftRepairs(const Layout& layout) {
    const QString table = draftedTable(*layout.holder) + " s";
    const QString thisRow = "\n where " + draftedColumn("s", rowKeyOf(layout)) + " = {{row_id}}";
    DraftedSql sql;
    sql.lacksPlanName = layout.decisive == Part::PlanName && layout.paidPlans.size() != 1;
    sql.repair = {{"lock", "select from " + table + thisRow + " for no key update"},
                  {"update", "update " + table + "\n   set " + DraftedRow(layout, false).assignments() + thisRow}};
    if (!layout.holderIsReaders()) {
        draftInsert(layout, sql);
    }
    if (!layout.oneRowPerReader && layout.ownerKey.table == layout.holder) {
        sql.repair.append({"move", "update " + table + " set " + draftedColumn({}, layout.owner.from) +
                                       " = {{reader_id}}\n where " + ColumnSql(layout).of(Part::Subscription) +
                                       " = {{subscription}}"});
    }
    draftLink(layout, sql);
    return sql;
}

} // namespace readerdesk::store
