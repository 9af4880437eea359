#include "models/store/profile/site_profile.h"

#include "models/store/profile/completion.h"
#include "models/store/profile/layering.h"
#include "models/store/profile/profile_keys.h"
#include "models/store/profile/table_reads.h"

#include <QScopeGuard>

namespace readerdesk::store {
namespace {

AskSite askingOf(Database& database, const std::stop_token& stop) {
    return [&database, &stop](const QString& sql) -> std::optional<QString> {
        try {
            return database.read({"select (" + sql + "\n) as answer"}, stop).first().first().text("answer");
        } catch (const Failure& failure) {
            // Trying the queries will say what is wrong, and how to mend it.
            if (failure.isAnyOf({FailureCode::MissingPrivilege, FailureCode::MissingTable})) {
                return std::nullopt;
            }
            throw;
        }
    };
}

QString builtInAdvice(const SiteNames& names) {
    QStringList inUse;
    for (const auto& [name, value] : names.asText().asKeyValueRange()) {
        inUse.append(QString("%1 = \"%2\"").arg(name, value));
    }
    return Tr::tr(
               "Check that [database] url names the site's database. Where the site has other names, give them under "
               "[source.names] in the configuration. In use: %1.")
        .arg(inUse.join(", "));
}

} // namespace

QString readProfileFile(const QString& path) {
    return readTomlText(path, FailureCode::BadProfile);
}

QStringList builtInNames() {
    return builtInProfiles().keys();
}

SourceProfile resolveProfile(const ProfileChoice& choice, Database& database, const std::stop_token& stop) {
    OwnProfile own = readOwnProfile(choice, {});
    const QStringList asked = tellingTableNames(own.names);
    FirstLook look = takeFirstLook(database, asked, stop);
    if (!choice.text && !look.storedProfile.isEmpty()) {
        own = readOwnProfile(choice, look.storedProfile);
        if (const QStringList more = tellingTableNames(own.names); more != asked) {
            look = takeFirstLook(database, more, stop);
        }
    }
    const QList<Match> matches = matchBuiltIns(look.tables, own.names);
    const Base base = chooseBase(own, matches, look.tables);
    const ProfileReader builtIn(Tr::tr("built in for %1").arg(base.name));
    const ProfileReader& reader = own.saysMore ? own.reader : builtIn;
    const AskSite ask = askingOf(database, stop);

    const toml::table declared = declaredNames(own, base);
    const SiteNames names(reader, ProfileNode(declared), own.names, look.tables, base.schema, ask);
    QStringList variants;
    const toml::table lower = withVariants(builtIn, base.table, names, ask, variants);
    const toml::table upper = withVariants(own.reader, own.table, names, ask, variants);
    const toml::table whole = layered(own.reader, base, lower, upper);

    SourceProfile profile = readProfileKeys(reader, whole, names);
    const auto origin = [&](const QString& query) {
        return upper["queries"][query.toStdString()] || base.name.isEmpty()
                   ? QueryOrigin{own.reader, Tr::tr("Mend the query there.")}
                   : QueryOrigin{builtIn, builtInAdvice(names)};
    };
    completeProfile(profile, whole.contains("stores"), origin, database, stop);
    profile.fileText = textToStore(own, base, names.foundInRows());
    profile.origin = {.basedOn = base.name,
                      .variants = distinct(variants),
                      .names = names.asText(),
                      .path = choice.path,
                      .isOwn = own.saysMore || choice.text.has_value(),
                      .isStored = !choice.text && own.saysMore};
    for (const Match& match : matches) {
        if (match.isWhole() && match.integration != base.name) {
            profile.origin.alsoMatching.append(match.integration);
        }
    }
    return profile;
}

SiteProfile::SiteProfile(ProfileChoice choice) : m_choice(std::move(choice)) {
    readOwnProfile(m_choice, {});
}

const SourceProfile& SiteProfile::resolve(Database& database, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    if (!m_settled.wait(lock, stop, [this] { return !m_resolving; })) {
        throw cancelled();
    }
    if (!m_profile) {
        std::optional<SourceProfile> resolved;
        m_resolving = true;
        lock.unlock();
        const auto settle = qScopeGuard([&] {
            lock.lock();
            m_profile = std::move(resolved);
            m_resolving = false;
            m_settled.notify_all();
        });
        resolved = resolveProfile(m_choice, database, stop);
    }
    return m_profile.value();
}

const SourceProfile* SiteProfile::ifResolved() const {
    const std::scoped_lock lock(m_mutex);
    return m_profile ? &*m_profile : nullptr;
}

} // namespace readerdesk::store
