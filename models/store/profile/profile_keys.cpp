#include "models/store/profile/profile_keys.h"

#include "models/core/spelling.h"
#include "models/store/postgres/sql.h"
#include "models/store/profile/relations.h"

namespace readerdesk::store {
namespace {

constexpr int highestHttpStatus = 599;

QStringList statusesIn(const ProfileReader& reader, ProfileNode node, const QString& name) {
    static const QStringList stripes = reader.texts(commonProfile()["storable_statuses"], name);
    QStringList statuses = reader.texts(node, name);
    for (const QString& status : std::as_const(statuses)) {
        if (!stripes.contains(status)) {
            throw reader.problem(
                Tr::tr("%1 has “%2”, and Stripe's statuses are: %3.").arg(name, status, stripes.join(", ")));
        }
    }
    return statuses;
}

Traits traitsIn(const ProfileReader& reader, ProfileNode node) {
    Traits read;
    QStringList keys = {"unsigned_answers", "no_secret_answer"};
    const auto pick = [&]<typename Value>(const char* key, Value& value) {
        const QString name = QString("traits.") + key;
        keys.append(key);
        if constexpr (std::is_same_v<Value, bool>) {
            value = reader.flag(node[key], name, value);
        } else if (node[key]) {
            value = reader.choice<Value>(reader.text(node[key], name), name);
        }
    };
    pick("writes_from", read.writesFrom);
    pick("period_from", read.periodFrom);
    pick("log", read.log);
    pick("late_event", read.lateEvent);
    pick("same_second", read.sameSecond);
    pick("on_failure", read.onFailure);
    pick("update_without_row", read.updateWithoutRow);
    pick("reruns_failed", read.rerunsFailed);
    pick("reruns_handled", read.rerunsHandled);
    pick("creation_overwrites", read.creationOverwrites);
    pick("deletion_makes_row", read.deletionMakesRow);
    pick("canceled_is_final", read.canceledIsFinal);
    pick("rows_follow_customer", read.rowsFollowCustomer);
    pick("needs_plan", read.needsPlan);
    pick("one_row_per_plan", read.oneRowPerPlan);
    pick("one_row_per_reader", read.oneRowPerReader);
    reader.allowOnly(node, "traits", keys);
    const ProfileNode answers = node["unsigned_answers"];
    if (answers && !answers.is_array()) {
        throw reader.problem(Tr::tr("“traits.unsigned_answers” must be a list of HTTP statuses, such as [400]."));
    }
    for (size_t place = 0; answers[place]; ++place) {
        read.unsignedAnswers.append(reader.number(answers[place], "traits.unsigned_answers", highestHttpStatus));
    }
    read.noSecretAnswer = reader.number(node["no_secret_answer"], "traits.no_secret_answer", highestHttpStatus);
    return read;
}

SiteWords wordsIn(const ProfileReader& reader, ProfileNode node) {
    QStringList keys;
    const auto word = [&](const char* key) {
        keys.append(key);
        return node[key] ? reader.text(node[key], QString("words.") + key) : QString();
    };
    SiteWords words{word("name"),          word("secret_setting"), word("secret_advice"), word("refusal_log"),
                    word("where_to_look"), word("rule_advice"),    word("sync_command"),  word("write_skips")};
    reader.allowOnly(node, "words", keys);
    return words;
}

Vocabulary vocabularyIn(const ProfileReader& reader, const toml::table& root) {
    Vocabulary said{.readerMetadataKeys = reader.texts(root["reader_metadata_keys"], "reader_metadata_keys"),
                    .storableStatuses = statusesIn(reader, root["storable_statuses"], "storable_statuses"),
                    .handler = root["handler"] ? reader.text(root["handler"], "handler") : QString(),
                    .traits = traitsIn(reader, root["traits"]),
                    .words = wordsIn(reader, root["words"])};
    const QMap<QString, ProfileNode> types = reader.entries(root["acts_on"], "acts_on");
    for (const auto& [type, node] : types.asKeyValueRange()) {
        if (!node.is_boolean()) {
            said.actedOn.insert(type, reader.text(node, "acts_on." + type));
        } else if (node.value_or(false)) {
            said.actedOn.insert(type, {});
        }
    }
    const QMap<QString, ProfileNode> reasons = reader.entries(root["ignored"], "ignored");
    for (const auto& [reason, node] : reasons.asKeyValueRange()) {
        reader.allowOnly(node, "ignored." + reason, {"says", "harmless", "means"});
        const QString meaning = node["means"] ? reader.text(node["means"], reason + ".means") : "other";
        said.ignoreReasons.insert(reason, {node["says"] ? reader.text(node["says"], reason + ".says") : QString(),
                                           reader.flag(node["harmless"], reason + ".harmless", false),
                                           reader.choice<IgnoreMeaning>(meaning, reason + ".means")});
    }
    for (const QString& field : reader.texts(root["stores"], "stores")) {
        said.stores.append(reader.choice<Field>(field, "stores"));
    }
    return said;
}

AccessRule accessIn(const ProfileReader& reader, ProfileNode node) {
    constexpr int minutesInAYear = 366 * 24 * 60;
    reader.allowOnly(node, "access", {"statuses", "until_period_end", "grace_minutes"});
    return {statusesIn(reader, node["statuses"], "access.statuses"),
            reader.flag(node["until_period_end"], "access.until_period_end", false),
            std::chrono::minutes(reader.number(node["grace_minutes"], "access.grace_minutes", minutesInAYear))};
}

/// A table of SQL, without the entries that an empty text takes away.
QMap<QString, QString> sqlIn(const ProfileReader& reader, const toml::table& root, const char* table) {
    static const QRegularExpression identifier("^[a-z_][a-z0-9_]{0,62}$");
    static const QRegularExpression ending(R"([;\s]+$)");
    QMap<QString, QString> found;
    const QMap<QString, ProfileNode> nodes = reader.entries(root[table], table);
    for (const auto& [name, node] : nodes.asKeyValueRange()) {
        if (!identifier.match(name).hasMatch()) {
            throw reader.problem(
                Tr::tr("[%1] cannot have “%2”. Use lower-case letters, digits and _.").arg(table, name));
        }
        // An empty statement takes the built-in's away. An empty part is one that only a variant fills.
        const QString sql = reader.text(node, table + ('.' + name)).trimmed().remove(ending);
        if (!sql.isEmpty() || QLatin1String(table) == u"sql") {
            found.insert(name, sql);
        }
    }
    return found;
}

/// `later` are those that are filled in when the SQL is used.
void refuseUnknownPlaceholders(const ProfileReader& reader, const QString& table,
                               const QMap<QString, QString>& statements, const QStringList& known,
                               const QStringList& later) {
    for (const auto& [name, sql] : statements.asKeyValueRange()) {
        for (const QString& placeholder : placeholdersIn(sql)) {
            if (!later.contains(placeholder)) {
                throw reader.problem(Tr::tr("%1.%2 has {{%3}}, which stands for nothing. There are: %4.")
                                         .arg(table, name, placeholder, (known + later).join(", ")));
            }
        }
    }
}

/// [plans] as a query, or nothing. `id` is SQL over `name` and `price_id`.
QString listedPlansQuery(const ProfileReader& reader, ProfileNode node, const QString& id) {
    QStringList rows;
    const QMap<QString, ProfileNode> plans = reader.entries(node, "plans");
    for (const auto& [name, prices] : plans.asKeyValueRange()) {
        for (const QString& price : reader.texts(prices, "plans." + name)) {
            rows.append(QString("(%1, %2)").arg(SqlValue(name).sql(), SqlValue(price).sql()));
        }
    }
    return rows.isEmpty() ? QString()
                          : QString("select %1 as id, name, price_id from (values %2) listed (name, price_id)")
                                .arg(id, rows.join(", "));
}

void adoptListedPlans(const ProfileReader& reader, const toml::table& root, const QString& id, SourceProfile& profile) {
    const QString query = listedPlansQuery(reader, root["plans"], id);
    if (query.isEmpty()) {
        return;
    }
    profile.queries["plans"] = query;
    if (id != u"price_id") {
        Vocabulary& said = profile.vocabulary;
        said.traits.needsPlan = root["traits"]["needs_plan"].value_or(true);
        if (!said.stores.contains(Field::Plan)) {
            said.stores.append(Field::Plan);
        }
    }
}

} // namespace

void checkProfileKeys(const ProfileReader& reader, const toml::table& profile) {
    const QStringList known = {"based_on",
                               "names",
                               "queries",
                               "stores",
                               "access",
                               "traits",
                               "words",
                               "plans",
                               "repair",
                               "indexes",
                               "acts_on",
                               "ignored",
                               "reader_metadata_keys",
                               "storable_statuses",
                               "handler",
                               "tables",
                               "id_pattern",
                               "id_type",
                               "sql",
                               "recognise",
                               "variants"};
    // Stored files may have keys of their own at the top, such as a description. Only a misspelling is a fault.
    QStringList own = reader.entries(ProfileNode(profile), {}).keys();
    own.removeIf([&](const QString& key) { return !closestSpelling(key, known).isEmpty(); });
    reader.allowOnly(ProfileNode(profile), {}, known + own);
    reader.allowOnly(profile["queries"], "queries", relationNames());
    reader.allowOnly(profile["repair"], "repair", {"lock", "update", "insert", "move", "link", "unlink"});
    for (const char* table : {"queries", "repair", "indexes", "sql"}) {
        sqlIn(reader, profile, table);
    }
    vocabularyIn(reader, profile);
    accessIn(reader, profile["access"]);
    listedPlansQuery(reader, profile["plans"], "name");
}

SourceProfile readProfileKeys(const ProfileReader& reader, const toml::table& profile, const SiteNames& names) {
    checkProfileKeys(reader, profile);
    const QMap<QString, QString> parts = sqlIn(reader, profile, "sql");
    const auto withParts = [&](QString sql) {
        // Parts may use one another. One that uses itself is left, and refused as unknown.
        for (qsizetype depth = 0; depth < std::min<qsizetype>(parts.size(), 4); ++depth) {
            sql = withPlaceholders(sql, parts);
        }
        return sql;
    };
    const auto fitted = [&](QMap<QString, QString> statements) {
        for (QString& sql : statements) {
            sql = withPlaceholders(withParts(sql), names.asSql());
        }
        return statements;
    };
    QMap<QString, QString> indexes = sqlIn(reader, profile, "indexes");
    indexes.removeIf([&](const auto& index) { return names.lacksPartOf(withParts(index.value())); });
    const QString pattern = profile["id_pattern"] ? reader.text(profile["id_pattern"], "id_pattern") : ".+";
    SourceProfile read{.queries = fitted(sqlIn(reader, profile, "queries")),
                       .repair = fitted(sqlIn(reader, profile, "repair")),
                       .indexes = fitted(indexes),
                       .indexedPayload = fitted(parts).value("indexed_payload", "payload"),
                       .tables = reader.texts(profile["tables"], "tables"),
                       .idPattern = QRegularExpression(QRegularExpression::anchoredPattern(pattern)),
                       .access = accessIn(reader, profile["access"]),
                       .vocabulary = vocabularyIn(reader, profile)};
    if (!read.idPattern.isValid()) {
        throw reader.problem("id_pattern: " + read.idPattern.errorString());
    }
    const QStringList known = names.asSql().keys() + parts.keys();
    refuseUnknownPlaceholders(reader, "queries", read.queries, known, {});
    refuseUnknownPlaceholders(
        reader, "indexes", read.indexes, known,
        {"email_key", "owner_key", "customer_key", "subscription_key", "reader_key", "object_key"});
    adoptListedPlans(reader, profile, parts.value("listed_plan_id", "name"), read);
    return read;
}

} // namespace readerdesk::store
