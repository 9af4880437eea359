#include "models/store/profile/layering.h"

#include "models/store/profile/profile_keys.h"

#include <array>
#include <sstream>

namespace readerdesk::store {
namespace {

constexpr auto noBase = "nothing";

bool givesQueries(const toml::table& file, std::initializer_list<const char*> names) {
    return std::ranges::all_of(names, [&](const char* name) { return bool(file["queries"][name]); });
}

bool givesAllFiveQueries(const toml::table& file) {
    return givesQueries(file, {"readers", "plans", "subscriptions", "webhooks", "outbox"});
}

QString firstBuiltIn() {
    for (const auto& [name, profile] : builtInProfiles().asKeyValueRange()) {
        if (profile["recognise"]["first"].value_or(false)) {
            return name;
        }
    }
    return {};
}

/// A file that names no base, for a site whose tables are the first built-in's but for those that it has queries for.
bool completesFirstBuiltIn(const toml::table& file, const QList<Match>& matches) {
    const auto given = std::ranges::count_if(std::array{"readers", "plans", "subscriptions"},
                                             [&](const char* name) { return bool(file["queries"][name]); });
    return givesAllFiveQueries(file) || std::ranges::any_of(matches, [&](const Match& match) {
               return match.integration == firstBuiltIn() && !match.found.isEmpty() && match.lacking.size() <= given;
           });
}

/// Whether `file` leaves the FROM clause of each query that repairs depend on as it is.
bool readsTheSameTables(const toml::table& builtIn, const toml::table& file) {
    return std::ranges::all_of(std::array{"readers", "plans", "subscriptions"}, [&](const char* name) {
        const auto fromClause = [&](const toml::table& root) {
            const QString sql = QString::fromStdString(root["queries"][name].value_or(std::string()));
            return sql.simplified().remove("{{schema}}.").section(" from ", -1);
        };
        return !file["queries"][name] || !builtIn["queries"][name] || fromClause(file) == fromClause(builtIn);
    });
}

/// For a profile that no match places: that of the first of `tables`, or else the first on the search path.
QString schemaOfOwnTables(const OwnProfile& own, const SiteTables& tables) {
    const QString first = own.reader.texts(own.table["tables"], "tables").value(0);
    if (const SiteTable* table = tables.find(first)) {
        return table->schema;
    }
    if (first.contains('.')) {
        return first.section('.', 0, 0).remove('"');
    }
    return tables.tables.isEmpty() || !tables.tables.first().visible ? "public" : tables.tables.first().schema;
}

} // namespace

OwnProfile readOwnProfile(const ProfileChoice& choice, const QString& storedText) {
    const QString origin = choice.text ? choice.path : Tr::tr("that setup stored");
    OwnProfile own{.reader = ProfileReader(origin), .text = choice.text.value_or(storedText)};
    own.table = parseToml(own.text, origin, FailureCode::BadProfile);
    const toml::table& file = own.table;
    checkProfileKeys(own.reader, file);
    const QStringList bases = builtInNames() << noBase;
    own.basedOn = file["based_on"] ? own.reader.text(file["based_on"], "based_on") : QString();
    if (!own.basedOn.isEmpty() && !bases.contains(own.basedOn)) {
        throw own.reader.problem(Tr::tr("“%1” must be one of %2.").arg("based_on", bases.join(", ")));
    }
    if (!choice.integration.isEmpty() && !builtInNames().contains(choice.integration)) {
        throw Failure(FailureCode::BadConfiguration,
                      Tr::tr("source.integration must be one of %1.").arg(builtInNames().join(", ")));
    }
    own.saysMore = file.size() > size_t(file.contains("based_on")) + size_t(file.contains("names"));
    // A file's SQL was written for the base that it names.
    if (!choice.integration.isEmpty() && (own.basedOn.isEmpty() || !own.saysMore)) {
        own.basedOn = choice.integration;
    }
    const QMap<QString, ProfileNode> names = own.reader.entries(file["names"], "names");
    for (const auto& [name, node] : names.asKeyValueRange()) {
        if (!node.is_table()) {
            own.names.insert(name, own.reader.text(node, "names." + name));
        }
    }
    own.names.insert(choice.names);
    own.names.removeIf([](const auto& name) { return name.value().isEmpty(); });
    own.configured = !choice.integration.isEmpty() || !choice.names.isEmpty();
    return own;
}

Base chooseBase(const OwnProfile& own, const QList<Match>& matches, const SiteTables& tables) {
    QList<Match> eligible = matches;
    eligible.removeIf([&](const Match& match) { return !own.basedOn.isEmpty() && match.integration != own.basedOn; });
    Base base;
    if (const std::optional<Match> match = onlyWholeMatch(eligible)) {
        base = {match->integration, match->schema};
    } else if (!own.basedOn.isEmpty()) {
        base = {own.basedOn == noBase ? QString() : own.basedOn, eligible.value(0).schema};
    } else if (completesFirstBuiltIn(own.table, matches)) {
        base = {.name = firstBuiltIn(), .assumed = true};
    } else if (!givesQueries(own.table, {"readers", "subscriptions"})) {
        throw nothingRecognised(matches);
    }
    if (base.schema.isEmpty()) {
        base.schema = own.names.value("schema", schemaOfOwnTables(own, tables));
    }
    base.table = builtInProfiles().value(base.name);
    return base;
}

toml::table declaredNames(const OwnProfile& own, const Base& base) {
    toml::table declared;
    for (const toml::table* profile : {&base.table, &own.table}) {
        const QMap<QString, ProfileNode> rules = own.reader.entries((*profile)["names"], "names");
        for (const auto& [name, rule] : rules.asKeyValueRange()) {
            if (rule.is_table()) {
                declared.insert_or_assign(name.toStdString(), *rule.as_table());
            }
        }
    }
    const QStringList known = QStringList{"schema"} + own.reader.entries(ProfileNode(declared), "names").keys();
    for (const QString& name : own.names.keys()) {
        if (!known.contains(name)) {
            throw Failure(FailureCode::BadConfiguration,
                          Tr::tr("The site's profile has no name “%1”. [source.names], or [names] in a profile, "
                                 "takes: %2.")
                              .arg(name, known.join(", ")));
        }
    }
    return declared;
}

toml::table layered(const ProfileReader& reader, const Base& base, toml::table builtIn, const toml::table& file) {
    if (!readsTheSameTables(builtIn, file)) {
        builtIn.erase("repair");
        builtIn.erase("indexes");
    }
    if (base.assumed) {
        builtIn.erase("words");
    }
    toml::table whole = commonProfile();
    layOver(whole, builtIn);
    // A file with every query describes its site whole: what its lists leave out, the site does not have.
    for (const char* list : {"acts_on", "ignored"}) {
        if (file.contains(list) && (base.name.isEmpty() || givesAllFiveQueries(file))) {
            whole.erase(list);
        }
    }
    layOver(whole, file);
    const bool hasLog = !whole["queries"]["webhooks"].value_or(std::string()).empty();
    if (hasLog && !whole["traits"]["log"] && !givesAllFiveQueries(file)) {
        throw reader.problem(Tr::tr("it has queries.webhooks, so [traits] must say which events leave a row there: "
                                    "log = \"all\", or log = \"unfinished\"."));
    }
    return whole;
}

QString textToStore(const OwnProfile& own, const Base& base, StatedNames foundInRows) {
    // Tables that are added later must not turn a site into another.
    const bool pinsBase = !base.name.isEmpty() && base.name != firstBuiltIn() && !own.table.contains("based_on");
    if (!own.configured && foundInRows.isEmpty()) {
        return pinsBase ? QString("based_on = \"%1\"\n").arg(base.name) + own.text : own.text;
    }
    toml::table names;
    foundInRows.insert(own.names);
    for (const auto& [name, value] : foundInRows.asKeyValueRange()) {
        names.insert(name.toStdString(), value.toStdString());
    }
    toml::table whole = own.table;
    layOver(whole, toml::table{{"names", names}});
    if (!base.assumed) {
        whole.insert_or_assign("based_on", base.name.isEmpty() ? noBase : base.name.toStdString());
    }
    std::ostringstream text;
    text << whole;
    return QString::fromStdString(text.str());
}

} // namespace readerdesk::store
