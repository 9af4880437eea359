#include "models/store/ledger/schema.h"

#include "models/core/text.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/lookup_indexes.h"

#include <QDir>

namespace readerdesk::store {
namespace {

QMap<int, QString> migrationFiles() {
    QMap<int, QString> files;
    for (const QString& file : QDir(":/migrations").entryList(QDir::Files)) {
        files.insert(file.section('_', 0, 0).toInt(), "migrations/" + file);
    }
    return files;
}

Failure rowsHidden(const Row& found) {
    QStringList logins = {found.text("quoted_login"), found.text("function_owner_to_mend")};
    logins.removeAll(QString());
    logins.removeDuplicates();
    QStringList mend;
    for (const QString& login : logins) {
        mend.append(QString("ALTER ROLE %1 BYPASSRLS;").arg(login));
    }
    return Failure(
        FailureCode::RowsHidden,
        Tr::tr("Row-level security hides the rows of %1 from this login, so readers would look as if they had "
               "nothing. Each login needs BYPASSRLS itself, and so does the login that ran setup. A superuser "
               "can mend it: %2")
            .arg(found.texts("hidden_tables").join(", "), mend.join(' ')),
        {{"sql", mend.join('\n')}});
}

SchemaState schemaStateOf(int version) {
    if (version == knownSchemaVersion()) {
        return SchemaState::Current;
    }
    return version < knownSchemaVersion() ? SchemaState::Older : SchemaState::Newer;
}

/// On any version the stored rule is obeyed, so one that cannot be read ends the task.
AccessRule storedRuleIn(const QJsonObject& settings) {
    if (!settings["statuses"].isArray() || !settings["until_period_end"].isBool()) {
        throw Failure(FailureCode::ProgramTooOld,
                      Tr::tr("This Readerdesk cannot read the access rule that setup stored. Upgrade Readerdesk."));
    }
    return {settings["statuses"].toVariant().toStringList(), settings["until_period_end"].toBool(),
            std::chrono::minutes(settings["grace_minutes"].toInt())};
}

void adoptStoredSettings(const Row& stored, const StatedRule& desktopRule, Installation& installation) {
    const QJsonObject settings = stored.object("settings");
    const Role supportOrNone = stored.flag("support") ? Role::Support : Role::None;
    installation.role = stored.flag("engineer") ? Role::Engineer : supportOrNone;
    installation.schemaVersion = static_cast<int>(stored.integer("version"));
    installation.schema = schemaStateOf(installation.schemaVersion);
    installation.roles = {settings["support_role"].toString(installation.roles.support),
                          settings["engineer_role"].toString(installation.roles.engineer)};
    if (!settings.isEmpty()) {
        installation.pinnedEndpoint = settings["endpoint_id"].toString();
        installation.pinnedLivemode = settings["livemode"].toBool();
        installation.storedProfile = settings["profile"].toString();
        const QJsonObject leftOut = settings["left_out"].toObject();
        for (auto each = leftOut.begin(); each != leftOut.end(); ++each) {
            installation.leftOut.insert(each.key(), each->toString());
        }
        installation.adoptRule(storedRuleIn(settings), settings["rule_stated"].toBool(true), desktopRule);
    }
}

/// What the write function must know of the profile.
QJsonObject traitsToStore(const Store& store) {
    const Vocabulary& vocabulary = store.profile().vocabulary;
    QJsonArray fields;
    std::ranges::transform(vocabulary.stores, std::back_inserter(fields), codeOf<Field>);
    return {{"one_row_per_reader", vocabulary.traits.oneRowPerReader},
            {"rows_change_hands", vocabulary.traits.updateWithoutRow == UpdateWithoutRow::OverwritesAnother},
            {"needs_plan", vocabulary.traits.needsPlan},
            {"any_price", readCatalogue(store).anyPrice},
            {"stores", fields}};
}

/// The rows of readerdesk.statements.
SqlValue statementRows(const Store& store) {
    const QString schema = readSiteSchema(store);
    QStringList rows;
    for (const auto& [part, statements] :
         {std::pair{"queries.", store.profile().queries}, {"repair.", store.profile().repair}}) {
        for (const auto& [name, sql] : statements.asKeyValueRange()) {
            rows.append(
                QString("(%1,\n%2)")
                    .arg(SqlValue(part + name).sql(), SqlValue(QString(sql).replace("{{schema}}", schema)).sql()));
        }
    }
    return SqlValue::raw(rows.join(",\n"));
}

} // namespace

int knownSchemaVersion() {
    static const int version = migrationFiles().lastKey();
    return version;
}

QStringList installationStatements(const Store& store, const Installation& expected) {
    const SourceProfile& profile = store.profile();
    QStringList statements = {
        store.statement("installation", {{"tables", profile.tables}, {"indexes", profile.indexes.keys()}})};
    if (expected.schema != SchemaState::Absent) {
        statements << store.statement("stored_settings");
    }
    return statements;
}

Installation readInstallation(const Store& store, const StatedRule& desktopRule) {
    const SourceProfile& profile = store.profile();
    const Row found = store.readTogether(installationStatements(store, {})).first().first();
    if (!found.texts("hidden_tables").isEmpty()) {
        throw rowsHidden(found);
    }
    Installation installation{.now = found.instant("now").value(),
                              .login = found.text("login"),
                              .replica = found.flag("replica"),
                              .indexed = found.flag("indexed"),
                              .rule = desktopRule.over(profile.access)};
    for (const auto& mode : found.array("modes")) {
        installation.storedModes.append(mode.toBool());
    }
    if (found.flag("set_up")) {
        adoptStoredSettings(store.read("stored_settings").first(), desktopRule, installation);
    }
    installation.ledgerReadable = installation.schema == SchemaState::Current && found.flag("ledger_readable");
    const auto has = [&](const char* name) {
        return profile.hasStatement(name) && !installation.leftOut.contains(name);
    };
    installation.writes = {has("update"), has("insert"), has("link") && has("unlink")};
    return installation;
}

RoleNames readFreeRoleNames(const Store& store, const RoleNames& wanted) {
    const Row pair =
        store.read("setup/role_names", {{"support", wanted.support}, {"engineer", wanted.engineer}}).first();
    return {pair.text("support"), pair.text("engineer")};
}

QMap<QString, Role> readLogins(const Store& store, const RoleNames& roles) {
    QMap<QString, Role> logins;
    for (const Row& row : store.read("setup/logins", {{"support", roles.support}, {"engineer", roles.engineer}})) {
        logins.insert(row.text("login"), row.flag("engineer") ? Role::Engineer : Role::Support);
    }
    return logins;
}

QStringList readDefaultReaders(const Store& store) {
    QStringList names;
    for (const Row& row : store.read("setup/default_readers")) {
        names.append(row.text("name"));
    }
    return names;
}

QString schemaSql(const Store& store, const Installation& installed, const PinnedSettings& settings) {
    const RoleNames former = installed.schema == SchemaState::Absent ? settings.roles : installed.roles;
    const Parameters parameters = {{"endpoint_id", settings.endpointId},
                                   {"search_path", store.read("setup/search_path").first().text("path")},
                                   {"livemode", settings.livemode},
                                   {"statuses", settings.rule.statuses},
                                   {"until_period_end", settings.rule.untilPeriodEnd},
                                   {"grace_minutes", settings.rule.grace.count()},
                                   {"rule_stated", settings.ruleStated},
                                   {"support", settings.roles.support},
                                   {"engineer", settings.roles.engineer},
                                   {"former_roles", QStringList{former.support, former.engineer}},
                                   {"profile", store.profile().fileText},
                                   {"tables", store.profile().tables},
                                   {"traits", traitsToStore(store)},
                                   {"statements", statementRows(store)}};
    QStringList parts = {store.statement("setup/clear", parameters)};
    const QMap<int, QString> migrations = migrationFiles();
    for (auto each = migrations.upperBound(installed.schemaVersion); each != migrations.end(); ++each) {
        parts.append(resourceText(*each) +
                     QString("\ninsert into readerdesk.migrations (version) values (%1);\n").arg(each.key()));
    }
    const QString grants = "grants.sql";
    for (const QString& file : QDir(":/schema").entryList(QDir::Files, QDir::Name)) {
        if (file != grants) {
            parts.append(resourceText("schema/" + file));
        }
    }
    for (const char* step : {"setup/settings", "setup/roles", "setup/site_access", "setup/trial"}) {
        parts.append(store.statement(step, parameters));
    }
    parts.append(resourceText("schema/" + grants));
    return parts.join('\n');
}

} // namespace readerdesk::store
