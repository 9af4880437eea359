#include "models/store/profile/recognition.h"

#include <QJsonArray>

namespace readerdesk::store {
namespace {

QStringList conditionsOf(const QString& integration) {
    return ProfileReader(integration)
        .texts(builtInProfiles().find(integration).value()["recognise"]["tables"], "recognise.tables");
}

Match matchIn(const QString& integration, const QString& schema, const SiteTables& tables, const StatedNames& stated) {
    const ProfileReader reader(integration);
    const SiteNames names(reader, builtInProfiles().find(integration).value()["names"], stated, tables, schema);
    const QStringList conditions = conditionsOf(integration);
    Match match{integration, schema};
    bool anyInSchema = false;
    for (const QString& condition : conditions) {
        const bool met = names.meets(condition);
        (met ? match.found : match.lacking).append(names.conditionText(condition));
        anyInSchema = anyInSchema || (met && names.tableOf(condition)->schema == schema);
    }
    // Names are found along the search path too, which would make a match of every schema.
    const SiteTable* first = names.tableOf(conditions.first());
    if (!anyInSchema || (first && first->schema != schema)) {
        match.found.clear();
    }
    match.visible = first && first->visible;
    return match;
}

QJsonObject matchDetails(const QList<Match>& matches) {
    QJsonArray listed;
    for (const Match& match : matches) {
        listed.append(QJsonObject{{"integration", match.integration},
                                  {"schema", match.schema},
                                  {"found", QJsonArray::fromStringList(match.found)},
                                  {"lacking", QJsonArray::fromStringList(match.lacking)}});
    }
    return {{"matches", listed}};
}

Failure severalMatches(const QList<Match>& matches) {
    constexpr int mostNamed = 8;
    QStringList places;
    QStringList integrations;
    for (const Match& match : matches.mid(0, mostNamed)) {
        places.append(Tr::tr("%1 in the schema %2").arg(match.integration, match.schema));
        integrations.append(match.integration);
    }
    const QString mend =
        distinct(integrations).size() > 1
            ? Tr::tr("Choose the one that decides who has access: set integration = \"%1\", or another, under [source] "
                     "in the configuration.")
                  .arg(integrations.first())
            : Tr::tr("Choose one: set schema = \"%1\", or another, under [source.names] in the configuration.")
                  .arg(matches.first().schema);
    return {FailureCode::NoProfile,
            Tr::tr("This database has the tables of more than one site: %1. %2").arg(places.join(", "), mend),
            matchDetails(matches)};
}

} // namespace

QStringList tellingTableNames(const StatedNames& stated) {
    QStringList names;
    for (const auto& [integration, profile] : builtInProfiles().asKeyValueRange()) {
        const ProfileReader reader(integration);
        QStringList conditions = conditionsOf(integration);
        for (size_t place = 0; profile["variants"][place]; ++place) {
            const ProfileNode variant = profile["variants"][place];
            conditions += reader.texts(variant["when"], "when") + reader.texts(variant["unless"], "unless");
        }
        for (const ProfileNode& rule : reader.entries(profile["names"], "names")) {
            conditions += reader.texts(rule["table"], "table") + reader.texts(rule["of"], "of");
        }
        for (const QString& condition : std::as_const(conditions)) {
            names.append(condition.section('(', 0, 0).toLower());
        }
    }
    for (const QString& name : stated) {
        names.append(name.section('.', -1).toLower());
    }
    return distinct(names);
}

QList<Match> matchBuiltIns(const SiteTables& tables, const StatedNames& stated) {
    QStringList schemas;
    std::ranges::transform(tables.tables, std::back_inserter(schemas), &SiteTable::schema);
    schemas = stated.contains("schema") ? QStringList{stated["schema"]} : distinct(schemas);
    QList<Match> all;
    for (const QString& integration : builtInProfiles().keys()) {
        QList<Match> own;
        for (const QString& schema : std::as_const(schemas)) {
            const Match match = matchIn(integration, schema, tables, stated);
            if (match.found.isEmpty()) {
                continue;
            }
            if (match.isWhole() && match.visible) {
                own = {match};
                break;
            }
            own.append(match);
        }
        all += own;
    }
    return all;
}

std::optional<Match> onlyWholeMatch(QList<Match> matches) {
    matches.removeIf([](const Match& match) { return !match.isWhole(); });
    const auto yields = [](const Match& match) {
        return !builtInProfiles().find(match.integration).value()["recognise"]["first"].value_or(false);
    };
    if (!std::ranges::all_of(matches, yields)) {
        matches.removeIf(yields);
    }
    if (matches.size() > 1) {
        throw severalMatches(matches);
    }
    return matches.isEmpty() ? std::nullopt : std::optional(matches.first());
}

Failure nothingRecognised(const QList<Match>& matches) {
    constexpr int mostDescribed = 3;
    QStringList sentences = {Tr::tr("No built-in profile fits this database's tables.")};
    for (const Match& match : matches.mid(0, mostDescribed)) {
        sentences.append(Tr::tr("Of %1, the schema %2 has %3, but not %4.")
                             .arg(match.integration, match.schema, match.found.join(", "), match.lacking.join(", ")));
    }
    sentences.append(matches.isEmpty()
                         ? Tr::tr("Check that [database] url names the site's database.")
                         : Tr::tr("If the site does run %1, set integration = \"%1\" under [source] in the "
                                  "configuration, and give its own names under [source.names].")
                               .arg(matches.first().integration));
    sentences.append(Tr::tr("For tables of the site's own, “readerdesk source --draft FILE” writes a profile."));
    return {FailureCode::NoProfile, sentences.join(' '), matchDetails(matches)};
}

toml::table withVariants(const ProfileReader& reader, toml::table profile, const SiteNames& names, const AskSite& ask,
                         QStringList& titles) {
    if (profile.contains("variants") && !profile["variants"].is_array_of_tables()) {
        throw reader.problem(Tr::tr("each variant is a table, headed [[variants]]."));
    }
    const toml::array variants = profile.contains("variants") ? *profile["variants"].as_array() : toml::array();
    profile.erase("variants");
    const auto met = [&](const QString& condition) { return names.meets(condition); };
    for (const toml::node& node : variants) {
        const ProfileNode variant(node);
        const auto holds = [&](const QString& sql) {
            return ask(withPlaceholders(sql, names.asSql())).value_or("t") == u"t";
        };
        if (std::ranges::all_of(reader.texts(variant["when"], "variants.when"), met) &&
            std::ranges::none_of(reader.texts(variant["unless"], "variants.unless"), met) &&
            std::ranges::all_of(reader.texts(variant["if_rows"], "variants.if_rows"), holds)) {
            titles += reader.texts(variant["title"], "variants.title");
            layOver(profile, *node.as_table());
        }
    }
    for (const char* key : {"title", "when", "unless", "if_rows"}) {
        profile.erase(key);
    }
    return profile;
}

} // namespace readerdesk::store
