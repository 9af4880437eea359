#include "models/store/postgres/foreign_url.h"

#include <QRegularExpression>
#include <QUrl>
#include <libpq-fe.h>

namespace readerdesk::store {
namespace {

/// These tune a library's own pool or driver. Any other is not dropped, since it may be a mistyped sslmode.
bool concernsOnlyTheLibrary(const QString& name) {
    static const QRegularExpression names(
        R"(\A(?:adapter|advisory_locks|checkout_timeout|encoding|idle_timeout|m(?:ax|in)_connections|min_messages|pool)"
        R"(|prepared_statements|reaping_frequency|reconnect|statement_limit|timeout|variables\[\w+\])"
        R"(|connection_limit|max_(?:idle_)?connection_lifetime|pgbouncer|pool_timeout|socket_timeout|statement_cache_size)"
        R"(|pool_mode|supa|workaround|uselibpqcompat|prepareThreshold|charset|serverVersion)\z)");
    return names.match(name).hasMatch();
}

bool isLibpqParameter(const QString& name) {
    PQconninfoOption* const parsed =
        PQconninfoParse(QString("postgresql://?%1=true").arg(name).toUtf8().constData(), nullptr);
    const bool known = parsed != nullptr;
    PQconninfoFree(parsed);
    return known;
}

QStringList schemasIn(const QString& list) {
    QStringList schemas;
    for (const QString& each : list.split(',', Qt::SkipEmptyParts)) {
        schemas.append(each.trimmed().remove('"'));
    }
    return schemas;
}

} // namespace

PlainUrl plainUrl(const QString& given) {
    static const QRegularExpression parts(
        R"(\A(?:jdbc:)?(?:postgis|postgres(?:ql)?(?:\+\w+)?)://((?:[^@/]*@)?[^?]*)(?:\?(.*))?\z)");
    const QRegularExpressionMatch match = parts.match(given);
    if (!match.hasMatch()) {
        return {given};
    }
    const QStringList pairs = match.captured(2).split('&', Qt::SkipEmptyParts);
    const bool verifies = pairs.contains("sslaccept=strict");
    PlainUrl plain;
    QStringList kept;
    for (const QString& pair : pairs) {
        const QString name = QUrl::fromPercentEncoding(pair.section('=', 0, 0).toUtf8());
        const QString value = pair.section('=', 1);
        if (name == u"schema" || name == u"schema_search_path" || name == u"currentSchema") {
            plain.searchPath = schemasIn(QUrl::fromPercentEncoding(value.toUtf8()));
        } else if (pair == u"sslmode=no-verify") {
            kept.append("sslmode=require");
        } else if (name == u"sslcert" && verifies) {
            kept.append("sslrootcert=" + value); // To Prisma it is the server's certificate, to libpq the client's
        } else if (name != u"sslaccept" && !concernsOnlyTheLibrary(name)) {
            kept.append(pair);
            plain.unknown += isLibpqParameter(pair.section('=', 0, 0)) ? QStringList() : QStringList{name};
        }
    }
    if (verifies && !kept.contains("sslmode=disable")) {
        kept.append("sslmode=verify-full");
    }
    plain.url = "postgresql://" + match.captured(1) + (kept.isEmpty() ? QString() : '?' + kept.join('&'));
    return plain;
}

} // namespace readerdesk::store
