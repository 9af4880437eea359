#include "models/store/postgres/database_errors.h"

#include "models/core/text.h"

#include <QRegularExpression>

namespace readerdesk::store {
namespace {

/// “ERROR:” and “DETAIL:” are in the server's language.
QString withoutLabel(const QString& text) {
    return text.section(':', 1).trimmed();
}

/// Our own functions refuse with a message for people, and the code as its detail.
Failure refusalIn(const QString& libpqText) {
    const QStringList lines = libpqText.split('\n');
    for (qsizetype detail = lines.size() - 1; detail > 0; --detail) {
        if (const auto code = fromCode<FailureCode>(withoutLabel(lines[detail]))) {
            return {*code, withoutLabel(lines.first(detail).join('\n'))};
        }
    }
    return {FailureCode::BadRequest, withoutLabel(lines.first())};
}

struct ConnectionAdvice {
    const char* pattern; ///< In libpq's text
    FailureCode code;
    QString text;
};

/// The first that fits counts. With sslmode=prefer the text tells of two attempts, with TLS and without.
QList<ConnectionAdvice> connectionAdvice() {
    using enum FailureCode;
    return {
        {"invalid \\w+ value", BadConfiguration,
         Tr::tr("An option in [database] url has a value that PostgreSQL's client does not take. For sslmode, use "
                "verify-full, require or disable.")},
        {"does not support SSL", DatabaseTls,
         Tr::tr("The database offers no TLS, which sslmode requires. Turn on ssl at the server. If a tunnel or VPN "
                "already encrypts the way, set sslmode=disable in [database] url.")},
        {"root certificate file", DatabaseTls,
         Tr::tr("There is no readable root certificate to check the database against. Get its authority's certificate "
                "from whoever hosts it, and name that file as sslrootcert in [database] url.")},
        {"does not match host name", DatabaseTls,
         Tr::tr("The database's certificate is for another host name. Put the name that it is for in [database] url; "
                "through a tunnel, add hostaddr=127.0.0.1.")},
        {"certificate verify failed", DatabaseTls,
         Tr::tr("The database's certificate has expired, or is not signed by the authority in sslrootcert. Get the "
                "current root certificate from whoever hosts it, and name that file in [database] url.")},
        {"client certificate|certificate authentication|certificate required|private key|unknown ca", DatabaseTls,
         Tr::tr("The database wants a client certificate, and got none that it accepts. Name yours as sslcert and "
                "sslkey in [database] url. Only you may be able to read the key's file.")},
        {"(Peer|Ident) authentication", DatabaseLoginRefused,
         Tr::tr("The server's pg_hba.conf admits only the system user of this login's name here. To use a password, "
                "name a host, such as localhost, in [database] url.")},
        {"no password supplied|authentication failed|[Ww]rong password|SASL", BadDatabasePassword,
         Tr::tr("The database did not accept the login's password. Enter it in the connection settings, or set "
                "PGPASSWORD or ~/.pgpass.")},
        {"(?s)\\A(?!.*SSL (?:on|encryption)).*pg_hba.*(?:no encryption|SSL off)", DatabaseLoginRefused,
         Tr::tr("The server's pg_hba.conf does not admit this login from this computer without TLS. If [database] url "
                "has sslmode=disable, change it to require. Otherwise its administrator must allow this computer's "
                "address, or you need the office's VPN.")},
        {"pg_hba", DatabaseLoginRefused,
         Tr::tr("The server's pg_hba.conf does not admit this login to this database from this computer. Its "
                "administrator must allow this computer's address, or you need the office's VPN.")},
        {"too many (?:clients|connections)|connection slots", DatabaseUnavailable,
         Tr::tr("The database has no connection to spare. Try again, or ask its administrator to raise the limit.")},
        {"certificate|SSL", DatabaseTls,
         Tr::tr("No trusted TLS connection to the database could be made. Check the host name, sslmode and "
                "sslrootcert in [database] url.")},
        {"does not exist|not permitted|permission denied|no such|user not found", DatabaseLoginRefused,
         Tr::tr("The database server refused this login. Check the user and the database name in [database] url.")}};
}

} // namespace

Failure connectionFailure(const QString& libpqText, const Address& address) {
    const QString said = libpqText.section('\n', 0, 0).simplified();
    const auto explain = [&](FailureCode code, const QString& advice) {
        return Failure(code, address.mayHoldPassword ? advice : Tr::tr("%1 (PostgreSQL: %2)").arg(advice, said));
    };
    if (address.tlsByDefault && libpqText.contains(u"does not support SSL")) {
        return explain(FailureCode::DatabaseTls,
                       Tr::tr("The database is on another machine and offers no TLS, so the password and readers' "
                              "data would cross the network unencrypted. Turn on ssl at the server. If a tunnel or "
                              "VPN already encrypts the way, add sslmode=disable to [database] url."));
    }
    for (const ConnectionAdvice& advice : connectionAdvice()) {
        if (libpqText.contains(QRegularExpression(advice.pattern))) {
            return explain(advice.code, advice.text);
        }
    }
    return explain(FailureCode::DatabaseUnavailable,
                   Tr::tr("The database cannot be reached. Check that the server is up, your "
                          "network or VPN, and the host and port in [database] url."));
}

Failure statementFailure(const QString& sqlState, const QString& libpqText) {
    if (sqlState.isEmpty() || sqlState.startsWith(u"08")) {
        return connectionLost();
    }
    // The message can reach an alert. Later lines quote the row or the statement, and a data exception the value.
    const QString said = withoutLabel(libpqText.section('\n', 0, 0));
    const QString message = sqlState.startsWith(u"22") ? said.section(": ", 0, 0) : said;
    const auto explain = [&](FailureCode code, const QString& advice) {
        return Failure(code, Tr::tr("%1 (PostgreSQL: %2)").arg(advice, message));
    };
    if (sqlState == u"RD001") {
        return refusalIn(libpqText);
    }
    if (sqlState == u"42P01" || sqlState == u"42703") {
        return explain(FailureCode::MissingTable,
                       Tr::tr("A table or column is missing. Check that [database] url names the site's "
                              "database, and that the source profile fits its schema."));
    }
    if (sqlState == u"42501" && message.contains(u"row-level security")) {
        return explain(FailureCode::RowsHidden,
                       Tr::tr("Row-level security hides the site's rows from the write function. A "
                              "superuser can give BYPASSRLS to the owner of the schema readerdesk."));
    }
    if (sqlState == u"42501") {
        return explain(FailureCode::MissingPrivilege,
                       Tr::tr("This login lacks a privilege. To read, it needs SELECT on the site's "
                              "tables or the role readerdesk_support. To run setup, it must own "
                              "them and be allowed to create roles and a schema."));
    }
    if (sqlState == u"57014") {
        return explain(FailureCode::DatabaseTimeout,
                       Tr::tr("The database took too long, so the query was stopped. Try again; if "
                              "it stays slow, the tables' owner can run “readerdesk setup --indexes”."));
    }
    if (sqlState == u"55P03" || sqlState == u"40P01") {
        return explain(FailureCode::DatabaseLocked,
                       Tr::tr("The site is holding a lock on the same data, so nothing was changed. "
                              "Try again in a moment."));
    }
    if (sqlState == u"25006") {
        return Failure(FailureCode::ReadOnlyDatabase,
                       Tr::tr("This connection is read-only, as on a replica. Connect to the "
                              "primary database to make changes."));
    }
    return explain(FailureCode::DatabaseError, Tr::tr("The database refused a statement, and nothing was changed."));
}

Failure connectionLost() {
    return Failure(FailureCode::ConnectionLost, Tr::tr("The connection to the database was lost. Try again."));
}

Failure databaseSilent() {
    return Failure(FailureCode::DatabaseUnavailable,
                   Tr::tr("The database has stopped answering. Check the server and your network or VPN, and try "
                          "again."));
}

Failure outcomeUnknown() {
    return Failure(FailureCode::OutcomeUnknown,
                   Tr::tr("The database's answer to a write never came. It was made in full or not at all. Look "
                          "again to see which; repeating it is safe."));
}

} // namespace readerdesk::store
