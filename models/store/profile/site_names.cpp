#include "models/store/profile/site_names.h"

#include "models/store/postgres/sql.h"

namespace readerdesk::store {
namespace {

/// An ORM's setting turns stripeCustomerId into stripe_customer_id.
QString inAnyStyle(const QString& name) {
    return name.toLower().remove('_').remove(':');
}

QString columnsIn(const QString& condition) {
    return condition.section('(', 1).section(')', 0, 0);
}

const SiteColumn* columnLike(const SiteTable& table, const QString& wanted) {
    if (const SiteColumn* exact = table.column(wanted)) {
        return exact;
    }
    const auto found = std::ranges::find_if(table.columns, [&](const SiteColumn& column) {
        return wanted.startsWith('*') ? column.name.endsWith(wanted.mid(1))
                                      : inAnyStyle(column.name) == inAnyStyle(wanted);
    });
    return found == table.columns.end() ? nullptr : &*found;
}

/// By Rails's convention: the plural, or else the name itself.
const SiteTable* tableOfModel(const SiteTables& tables, const QString& schema, const QString& model) {
    const QString stem = inAnyStyle(model);
    for (const QString& name : QStringList{stem + 's', stem + "es", stem.left(stem.size() - 1) + "ies", stem}) {
        for (const SiteTable& table : tables.tables) {
            if (table.schema == schema && inAnyStyle(table.name) == name) {
                return &table;
            }
        }
    }
    return nullptr;
}

} // namespace

SiteNames::SiteNames(const ProfileReader& reader, ProfileNode declared, const StatedNames& stated,
                     const SiteTables& tables, QString schema, const AskSite& ask)
    : m_reader(&reader), m_tables(&tables), m_stated(stated), m_schema(std::move(schema)) {
    m_text["schema"] = m_schema;
    m_sql["schema"] = m_schema == u"public" ? m_schema : quotedIdentifier(m_schema);
    const QMap<QString, ProfileNode> rules = reader.entries(declared, "names");
    // A text can lead to a table, and a column is looked for in one.
    for (const std::string_view kind : {"text", "table", "column"}) {
        for (const auto& [name, rule] : rules.asKeyValueRange()) {
            if (!rule[kind]) {
                continue;
            }
            if (kind == "text") {
                findText(name, rule, ask);
            } else if (kind == "table") {
                findTable(name, rule);
            } else {
                findColumn(name, rule);
            }
        }
    }
}

void SiteNames::findText(const QString& name, ProfileNode rule, const AskSite& ask) {
    QString value = m_stated.value(name);
    if (value.isEmpty() && ask && rule["found_by"]) {
        value = ask(withPlaceholders(m_reader->text(rule["found_by"], name), m_sql)).value_or(QString());
        if (!value.isEmpty()) {
            m_foundInRows.insert(name, value);
        }
    }
    m_text[name] = value.isEmpty() ? m_reader->text(rule["text"], name) : value;
    m_sql[name] = SqlValue(m_text[name]).sql();
}

const SiteTable* SiteNames::tableCalled(const QString& name) const {
    const SiteTable* own = m_tables->inSchema(m_schema, name);
    return own ? own : m_tables->find(name);
}

const SiteTable* SiteNames::tableByRule(const QString& name, ProfileNode rule) const {
    for (const QString& key : m_reader->texts(rule["referenced_by"], name)) {
        const SiteTable* referring = tableOf(key);
        const SiteColumn* column = referring ? referring->column(columnsIn(key)) : nullptr;
        if (column && !column->references.isEmpty()) {
            return m_tables->find(column->references);
        }
    }
    // The usual table of another model would give its readers somebody else's subscriptions.
    if (rule["of_model"]) {
        return tableOfModel(*m_tables, m_schema, m_text.value(m_reader->text(rule["of_model"], name)));
    }
    const QStringList having = m_reader->texts(rule["having"], name);
    const auto fits = [&](const SiteTable& table) {
        return std::ranges::all_of(having, [&](const QString& list) { return hasColumns(table, list); });
    };
    for (const QString& usual : m_reader->texts(rule["table"], name)) {
        if (const SiteTable* table = tableCalled(usual); table && fits(*table)) {
            return table;
        }
    }
    QList<const SiteTable*> fitting;
    for (const SiteTable& table : m_tables->tables) {
        if (table.schema == m_schema && !having.isEmpty() && fits(table)) {
            fitting.append(&table);
        }
    }
    return fitting.size() == 1 ? fitting.first() : nullptr;
}

void SiteNames::findTable(const QString& name, ProfileNode rule) {
    const SiteTable* table = m_stated.contains(name) ? tableCalled(m_stated[name]) : tableByRule(name, rule);
    const QString modelName = m_reader->texts(rule["of_model"], name).value(0);
    const QString model = m_text.value(modelName);
    if (const SiteTable* models = m_foundInRows.contains(modelName) ? tableByRule(name, rule) : nullptr;
        models && models != table) {
        throw Failure(FailureCode::BadConfiguration,
                      Tr::tr("%1 is set to “%2”, but the site's rows have the %3 “%4”, whose table is %5. Set %3 too, "
                             "under [source.names].")
                          .arg(name, m_stated.value(name), modelName, model, models->name));
    }
    const QString expected =
        m_stated.value(name, model.isEmpty() ? m_reader->texts(rule["table"], name).value(0) : model);
    m_found[name] = table;
    if (table) {
        m_text[name] = table->visible ? table->name : table->sqlName;
        m_sql[name] = table->sqlName;
        return;
    }
    m_text[name] = expected;
    m_sql[name] = (expected.contains('.') ? quotedIdentifier(expected.section('.', 0, 0)) : m_sql["schema"]) + '.' +
                  quotedIdentifier(expected.section('.', -1));
}

void SiteNames::findColumn(const QString& name, ProfileNode rule) {
    const SiteTable* table = tableOf(m_reader->text(rule["of"], name + ".of"));
    QStringList candidates = m_reader->texts(rule["column"], name);
    if (table && table->primaryKey.size() == 1 && m_reader->flag(rule["key"], name + ".key", false)) {
        candidates.prepend(table->primaryKey.first());
    }
    const bool optional = m_reader->flag(rule["optional"], name + ".optional", false);
    QString found = m_stated.value(name);
    for (const QString& candidate : std::as_const(candidates)) {
        const SiteColumn* column = table && found.isEmpty() ? columnLike(*table, candidate) : nullptr;
        if (column && (column->readable || !optional)) {
            found = column->name;
        }
    }
    if (found.isEmpty() && optional) {
        m_sql[name] = "null::text";
        return;
    }
    m_text[name] = found.isEmpty() ? candidates.value(0) : found;
    m_sql[name] = quotedIdentifier(m_text[name]);
}

bool SiteNames::lacksPartOf(const QString& sql) const {
    return std::ranges::any_of(placeholdersIn(sql),
                               [&](const QString& name) { return m_sql.contains(name) && !m_text.contains(name); });
}

const SiteTable* SiteNames::tableOf(const QString& condition) const {
    const QString head = condition.section('(', 0, 0).trimmed();
    const QStringList names = placeholdersIn(head);
    return names.isEmpty() ? m_tables->inSchema(m_schema, head) : m_found.value(names.first());
}

bool SiteNames::hasColumns(const SiteTable& table, const QString& list) const {
    return std::ranges::all_of(list.split(',', Qt::SkipEmptyParts), [&](const QString& entry) {
        const QString type = entry.trimmed().section(' ', 1);
        return std::ranges::any_of(entry.trimmed().section(' ', 0, 0).split('|'), [&](const QString& name) {
            const SiteColumn* column = table.column(withPlaceholders(name, m_text));
            return column && (type.isEmpty() || column->type == type);
        });
    });
}

bool SiteNames::meets(const QString& condition) const {
    const SiteTable* table = tableOf(condition);
    return table && hasColumns(*table, columnsIn(condition));
}

} // namespace readerdesk::store
