#include "models/store/source/source_profile.h"

#include "models/core/failure.h"
#include "models/core/text.h"
#include "models/core/toml.h"
#include "models/store/postgres/sql.h"

#include <array>

namespace readerdesk::store {
namespace {

using ProfileNode = toml::node_view<const toml::node>;

constexpr std::array profileQueries = {"readers", "plans", "subscriptions", "webhooks", "outbox"};

class ProfileReader {
public:
    explicit ProfileReader(QString path) : m_path(std::move(path)) {}

    Failure problem(const QString& what) const {
        return Failure(FailureCode::BadProfile, Tr::tr("The source profile %1 cannot be used: %2").arg(m_path, what));
    }

    toml::table parse(const QString& text) const { return parseToml(text, m_path, FailureCode::BadProfile); }

    QString text(ProfileNode node, const QString& name) const {
        if (!node.is_string()) {
            throw problem(Tr::tr("“%1” must be set to a text.").arg(name));
        }
        return QString::fromStdString(node.as_string()->get());
    }

    QStringList texts(ProfileNode node, const QString& name) const {
        if (!node.is_array()) {
            throw problem(Tr::tr("“%1” must be set to a list of texts.").arg(name));
        }
        QStringList values;
        for (const toml::node& element : *node.as_array()) {
            values.append(text(ProfileNode(element), name));
        }
        return values;
    }

    QMap<QString, ProfileNode> entries(ProfileNode node, const QString& name) const {
        if (!node.is_table()) {
            throw problem(Tr::tr("the table [%1] is missing.").arg(name));
        }
        QMap<QString, ProfileNode> found;
        for (const auto& [key, value] : *node.as_table()) {
            found.insert(QString::fromUtf8(key.data(), qsizetype(key.length())), ProfileNode(value));
        }
        return found;
    }

    template <Named Enum>
    Enum choice(const QString& code, const QString& name) const {
        if (const std::optional<Enum> value = fromCode<Enum>(code)) {
            return *value;
        }
        QStringList codes;
        std::ranges::transform(valuesOf<Enum>(), std::back_inserter(codes), codeOf<Enum>);
        throw problem(Tr::tr("“%1” must be one of %2.").arg(name, codes.join(", ")));
    }

    IgnoreReason ignoreReason(ProfileNode node, const QString& name) const {
        const QString meaning = node["means"] ? text(node["means"], name + ".means") : "other";
        return {text(node["says"], name + ".says"), node["harmless"].value_or(false),
                choice<IgnoreMeaning>(meaning, name + ".means")};
    }

    Traits traits(ProfileNode node) const {
        Traits read;
        const auto pick = [&]<typename Enum>(const char* key, Enum& value) {
            const QString name = QString("traits.") + key;
            value = node[key] ? choice<Enum>(text(node[key], name), name) : value;
        };
        pick("writes_from", read.writesFrom);
        pick("period_from", read.periodFrom);
        pick("log", read.log);
        pick("late_event", read.lateEvent);
        pick("same_second", read.sameSecond);
        pick("on_failure", read.onFailure);
        pick("update_without_row", read.updateWithoutRow);
        for (const auto& [key, flag] : {std::pair{"reruns_failed", &read.rerunsFailed},
                                        {"reruns_handled", &read.rerunsHandled},
                                        {"creation_overwrites", &read.creationOverwrites},
                                        {"deletion_makes_row", &read.deletionMakesRow},
                                        {"canceled_is_final", &read.canceledIsFinal},
                                        {"needs_plan", &read.needsPlan},
                                        {"one_row_per_plan", &read.oneRowPerPlan},
                                        {"one_row_per_reader", &read.oneRowPerReader}}) {
            *flag = node[key].value_or(*flag);
        }
        if (const toml::array* answers = node["unsigned_answers"].as_array()) {
            for (const toml::node& answer : *answers) {
                read.unsignedAnswers.append(answer.value_or(0));
            }
        }
        read.noSecretAnswer = node["no_secret_answer"].value_or(0);
        return read;
    }

    SiteWords siteWords(ProfileNode node) const {
        const auto word = [&](const char* key) {
            return node[key] ? text(node[key], QString("words.") + key) : QString();
        };
        return {word("name"),          word("secret_setting"), word("secret_advice"), word("refusal_log"),
                word("where_to_look"), word("rule_advice"),    word("sync_command"),  word("write_skips")};
    }

    Vocabulary vocabulary(const toml::table& root) const {
        Vocabulary words{.readerMetadataKeys = texts(root["reader_metadata_keys"], "reader_metadata_keys"),
                         .storableStatuses = texts(root["storable_statuses"], "storable_statuses"),
                         .handler = text(root["handler"], "handler")};
        const QMap<QString, ProfileNode> types = entries(root["acts_on"], "acts_on");
        for (const auto& [type, node] : types.asKeyValueRange()) {
            words.actedOn.insert(type, text(node, type));
        }
        const QMap<QString, ProfileNode> reasons = entries(root["ignored"], "ignored");
        for (const auto& [reason, node] : reasons.asKeyValueRange()) {
            words.ignoreReasons.insert(reason, ignoreReason(node, reason));
        }
        words.traits = traits(root["traits"]);
        words.words = siteWords(root["words"]);
        for (const QString& field : texts(root["stores"], "stores")) {
            words.stores.append(choice<Field>(field, "stores"));
        }
        words.hasOutbox = !root["queries"]["outbox"].value_or(std::string()).empty();
        return words;
    }

    /// An optional table of SQL.
    QMap<QString, QString> statements(const toml::table& root, const char* table, const QStringList& names) const {
        static const QRegularExpression identifier("^[a-z_][a-z0-9_]{0,62}$");
        QMap<QString, QString> found;
        const QMap<QString, ProfileNode> nodes =
            root[table] ? entries(root[table], table) : QMap<QString, ProfileNode>();
        for (const auto& [name, node] : nodes.asKeyValueRange()) {
            if (names.isEmpty() ? !identifier.match(name).hasMatch() : !names.contains(name)) {
                throw problem(Tr::tr("[%1] cannot have “%2”.").arg(table, name));
            }
            if (const QString sql = text(node, table + ('.' + name)).trimmed(); !sql.isEmpty()) {
                found.insert(name, sql);
            }
        }
        return found;
    }

    AccessRule access(ProfileNode node) const {
        const auto untilPeriodEnd = node["until_period_end"].value_exact<bool>();
        const auto grace = node["grace_minutes"].value_exact<int64_t>().value_or(-1);
        if (!untilPeriodEnd || grace < 0 || std::chrono::minutes(std::min<int64_t>(grace, INT_MAX)) > 366 * 24h) {
            throw problem(Tr::tr("in [access], until_period_end is true or false, and grace_minutes is up to a year."));
        }
        return {texts(node["statuses"], "access.statuses"), *untilPeriodEnd, std::chrono::minutes(grace)};
    }

private:
    QString m_path;
};

void layOver(toml::table& base, const toml::table& top) {
    for (const auto& [key, value] : top) {
        if (toml::table* inner = base[key].as_table(); inner && value.is_table()) {
            layOver(*inner, *value.as_table());
        } else {
            base.insert_or_assign(key, value);
        }
    }
}

/// Whether `file` leaves the FROM clause of each query that repairs depend on as it is.
bool readsTheSameTables(const toml::table& builtIn, const toml::table& file) {
    return std::ranges::all_of(std::array{"readers", "plans", "subscriptions"}, [&](const char* name) {
        const auto fromClause = [&](const toml::table& root) {
            return QString::fromStdString(root["queries"][name].value_or(std::string()))
                .simplified()
                .section(" from ", -1);
        };
        return !file["queries"][name] || fromClause(file) == fromClause(builtIn);
    });
}

toml::table laidOverBuiltIn(toml::table profile, const toml::table& file) {
    if (!readsTheSameTables(profile, file)) {
        profile.erase("repair");
        profile.erase("indexes");
    }
    // A file with every query describes its site whole: what its lists leave out, the site does not have.
    if (std::ranges::all_of(profileQueries, [&](const char* name) { return bool(file["queries"][name]); })) {
        for (const char* list : {"acts_on", "ignored"}) {
            if (file.contains(list)) {
                profile.erase(list);
            }
        }
    }
    layOver(profile, file);
    return profile;
}

} // namespace

ReaderIds SourceProfile::possibleIds(ReaderIds ids) const {
    ids.removeIf([this](const ReaderId& id) { return !idPattern.match(id.text()).hasMatch(); });
    return ids;
}

SourceProfile SourceProfile::load(const QString& path) {
    if (path.isEmpty()) {
        return parse({}, {});
    }
    return parse(readTomlText(path, FailureCode::BadProfile), path);
}

SourceProfile SourceProfile::parse(const QString& fileText, const QString& name) {
    const ProfileReader reader(name);
    const toml::table root =
        laidOverBuiltIn(reader.parse(resourceText("profiles/billing/profile.toml")), reader.parse(fileText));
    SourceProfile profile{.queries = reader.statements(root, "queries", {profileQueries.begin(), profileQueries.end()}),
                          .repair = reader.statements(root, "repair", {"lock", "update", "insert", "move"}),
                          .indexes = reader.statements(root, "indexes", {}),
                          .tables = reader.texts(root["tables"], "tables"),
                          .idPattern = QRegularExpression(
                              QRegularExpression::anchoredPattern(reader.text(root["id_pattern"], "id_pattern"))),
                          .idType = reader.text(root["id_type"], "id_type"),
                          .access = reader.access(root["access"]),
                          .vocabulary = reader.vocabulary(root),
                          .fileText = fileText};
    if (!profile.idPattern.isValid()) {
        throw reader.problem("id_pattern: " + profile.idPattern.errorString());
    }
    for (const char* query : profileQueries) {
        if (!profile.queries.contains(query)) {
            throw reader.problem(Tr::tr("“queries.%1” is empty.").arg(query));
        }
    }
    return profile;
}

} // namespace readerdesk::store
