#include "models/store/postgres/address.h"

#include "models/core/failure.h"
#include "models/core/text.h"
#include "models/net/transport.h"
#include "models/store/postgres/foreign_url.h"

#include <QRegularExpression>
#include <algorithm>
#include <libpq-fe.h>
#include <memory>
#include <vector>

namespace readerdesk::store {
namespace {

using LibpqOptions = QMap<QString, QString>;

/// Frees `list`.
LibpqOptions takeOptions(PQconninfoOption* list) {
    LibpqOptions options;
    for (const PQconninfoOption* option = list; option && option->keyword; ++option) {
        if (option->val && *option->val != '\0') {
            options[option->keyword] = QString::fromUtf8(option->val);
        }
    }
    PQconninfoFree(list);
    return options;
}

/// libpq ends the login at the first / or @. It would look the rest of such a password up as a host, or send it as a
/// database's name.
bool passwordSpills(const QString& url, const LibpqOptions& parsed) {
    static const QRegularExpression secondLoginEnd(R"(\Apostgres(?:ql)?://[^/]*?:[^/@]*[/@][^?]*@)");
    static const QRegularExpression noPort(R"([^\d,\s])");
    return secondLoginEnd.match(url).hasMatch() || parsed.value("port").contains(noPort);
}

void refuseOtherDatabases(const QString& url) {
    static const QRegularExpression other(
        R"(\A(jdbc:)?(mysql|mariadb|sqlite|libsql|file|mssql|sqlserver|oracle|mongodb|trilogy)[\w+]*:|\A[^:=]*\.(sqlite3?|db)\z)",
        QRegularExpression::CaseInsensitiveOption);
    if (other.match(url).hasMatch()) {
        throw Failure(
            FailureCode::BadConfiguration,
            Tr::tr("Readerdesk works with PostgreSQL only, and [database] url names another kind of database. "
                   "It should look like postgresql://user@host/database."));
    }
}

void refuseUnknownParameters(const PlainUrl& plain) {
    static const QRegularExpression word(R"(\A\w{1,40}\z)");
    // Where a password may have spilled into the query, no part of that is quoted.
    const QString query = plain.url.section('?', 1);
    if (const QStringList names = plain.unknown.filter(word);
        !names.isEmpty() && !query.contains('@') && !query.contains(u"password")) {
        throw Failure(FailureCode::BadConfiguration,
                      Tr::tr("[database] url has a parameter that PostgreSQL's client does not know: %1. Mend its "
                             "spelling, or take it out.")
                          .arg(names.join(", ")));
    }
}

LibpqOptions parsedUrl(const QString& given) {
    refuseOtherDatabases(given);
    const PlainUrl plain = plainUrl(given);
    refuseUnknownParameters(plain);
    const QString& url = plain.url;
    PQconninfoOption* const list = PQconninfoParse(url.toUtf8().constData(), nullptr);
    const bool understood = list != nullptr && !url.isEmpty();
    LibpqOptions parsed = takeOptions(list);
    if (!understood || passwordSpills(url, parsed)) {
        throw Failure(FailureCode::BadConfiguration,
                      Tr::tr("[database] url is not a PostgreSQL URL. It should look like "
                             "postgresql://user@host/database?sslmode=verify-full. Give the password in the "
                             "connection settings, PGPASSWORD or ~/.pgpass. Inside a URL, write / as %2F, @ as %40, "
                             "% as %25 and a space as %20."));
    }
    return parsed;
}

/// With what libpq adds from its variables and service files. It tells that only of a connection, so this one has a
/// mode that ends it before it contacts anything.
LibpqOptions withLibpqDefaults(LibpqOptions options) {
    options.insert({{"gssencmode", "none of them"}, {"password", "unused"}});
    QByteArrayList texts;
    std::vector<const char*> keywords;
    std::vector<const char*> values;
    for (const auto& [keyword, value] : options.asKeyValueRange()) {
        keywords.push_back(texts.emplace_back(keyword.toUtf8()).constData());
        values.push_back(texts.emplace_back(value.toUtf8()).constData());
    }
    keywords.push_back(nullptr);
    values.push_back(nullptr);
    const std::unique_ptr<PGconn, decltype(&PQfinish)> unstarted(
        PQconnectStartParams(keywords.data(), values.data(), 0), &PQfinish);
    return takeOptions(PQconninfo(unstarted.get()));
}

bool isThisMachine(const QString& host) {
    const bool isSocket = host.isEmpty() || host.startsWith('/') || host.startsWith('@');
    return isSocket || net::isLoopback(host);
}

bool needsTlsByDefault(const LibpqOptions& given) {
    const LibpqOptions all = withLibpqDefaults(given);
    const bool chosen =
        given.contains("sslmode") || !qEnvironmentVariableIsEmpty("PGSSLMODE") || all.value("sslmode") != u"prefer";
    const QStringList hosts = all.value("host").split(',') + all.value("hostaddr").split(',');
    return !chosen && !std::ranges::all_of(hosts, isThisMachine);
}

} // namespace

Address addressOf(const DatabaseSettings& settings) {
    static const QRegularExpression login(":(?!//).*@|password", QRegularExpression::DotMatchesEverythingOption);
    const LibpqOptions given = parsedUrl(settings.url);
    Address address{
        .options = {{"connect_timeout", "8"}, {"keepalives_idle", "30"}, {"fallback_application_name", "readerdesk"}},
        .tlsByDefault = needsTlsByDefault(given),
        .mayHoldPassword = given.contains("password") || plainUrl(settings.url).url.contains(login)};
    // The settings have weighed PGPASSWORD already. An empty password keeps libpq from it, though not from ~/.pgpass.
    const bool leftToService = given.contains("service") || qEnvironmentVariableIsSet("PGSERVICE");
    if (!settings.password.isEmpty() || !leftToService) {
        address.options["password"] = settings.password;
    }
    address.options.insert(given);
    if (address.tlsByDefault) {
        address.options["sslmode"] = "require";
    }
    return address;
}

} // namespace readerdesk::store
