#include "models/domain/reader/query.h"

#include "models/core/failure.h"
#include "models/core/text.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QUrl>
#include <QUuid>

namespace readerdesk {
namespace {

/// Without what mail clients and chat tools add unseen, and with links decoded.
QString visibleText(const QString& pasted) {
    static const QRegularExpression invisible("\\p{Cf}");
    static const QRegularExpression link("(?:https?://|mailto:)\\S+", QRegularExpression::CaseInsensitiveOption);
    QString text = pasted.normalized(QString::NormalizationForm_C).remove(invisible).replace(u'’', u'\'');
    text.replace(QChar(0), u' ');
    for (const QRegularExpressionMatch& match : link.globalMatch(QString(text))) {
        // In a link, only the path names the page: a filter in its query can hold other ids.
        const QString url = match.captured();
        const QString path = url.section('?', 0, 0).section('#', 0, 0);
        const bool searches = path.endsWith(u"/search") || path.endsWith(u"/customers") || path.endsWith(u"/events");
        text.replace(url, QUrl::fromPercentEncoding((searches ? url.section('=', -1) : path).toUtf8()));
    }
    return text;
}

QList<Query> queriesIn(QString text) {
    static const QRegularExpression email(R"re((?![*'`])[^\s<>()\[\],;:"“”‘«»@|]+@[\w-]+(?:\.[\w-]+)*)re",
                                          QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression stripeId(
        "(?<![A-Za-z0-9])(cus|sub|in|ch|py|pi|evt)_[A-Za-z0-9]+(?:_[A-Za-z0-9]+)*");
    static const QRegularExpression uuid("\\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\\b",
                                         QRegularExpression::CaseInsensitiveOption);
    using Kind = Query::Kind;
    static const QHash<QString, Kind> kinds = {
        {"cus", Kind::Customer}, {"sub", Kind::Subscription}, {"in", Kind::Invoice}, {"ch", Kind::Charge},
        {"py", Kind::Charge},    {"pi", Kind::PaymentIntent}, {"evt", Kind::Event}};
    QList<Query> found;
    const auto add = [&](Kind kind, const QString& value) {
        const auto sensitivity = kind == Kind::Email ? Qt::CaseInsensitive : Qt::CaseSensitive;
        if (std::ranges::none_of(found,
                                 [&](const Query& each) { return each.value.compare(value, sensitivity) == 0; })) {
            found.append({kind, value});
        }
    };
    for (const QRegularExpressionMatch& match : email.globalMatch(text)) {
        add(Kind::Email, match.captured());
    }
    text.replace(email, " ");
    for (const QRegularExpressionMatch& match : stripeId.globalMatch(text)) {
        add(kinds[match.captured(1)], match.captured().section("_secret_", 0, 0));
    }
    for (const QRegularExpressionMatch& match : uuid.globalMatch(text)) {
        add(Kind::Uuid, match.captured().toLower());
    }
    // Only alone: within a ticket's text, 32 hex digits are more often a checksum or a message's id.
    static const QRegularExpression unhyphenatedUuid("^\\W*([0-9a-f]{32})\\W*$",
                                                     QRegularExpression::CaseInsensitiveOption);
    if (const QRegularExpressionMatch match = unhyphenatedUuid.match(text); found.isEmpty() && match.hasMatch()) {
        add(Kind::Uuid,
            QUuid::fromRfc4122(QByteArray::fromHex(match.captured(1).toLatin1())).toString(QUuid::WithoutBraces));
    }
    return found;
}

void refuseOverlongQuery(const QString& pasted) {
    if (pasted.size() > maxQueryLength) {
        throw Failure(
            FailureCode::QueryTooLong,
            Tr::tr("That is more than %1 characters. Paste only the address, id or link.").arg(maxQueryLength));
    }
}

} // namespace

QList<Query> parseQueries(const QString& pasted) {
    refuseOverlongQuery(pasted);
    QList<Query> found = queriesIn(visibleText(pasted));
    if (found.isEmpty()) {
        throw Failure(FailureCode::NoSuchReader,
                      Tr::tr("There is nothing to look for in that text. Give an email address, a Stripe "
                             "id (cus_, sub_, in_, ch_, pi_, evt_), billing's id or a dashboard link."));
    }
    if (found.size() > maxQueryTerms) {
        throw wrongUsage(Tr::tr("That text holds more than %1 addresses and ids. Paste only one.").arg(maxQueryTerms));
    }
    return found;
}

QString parseId(const QString& pasted, Query::Kind kind) {
    refuseOverlongQuery(pasted);
    const QList<Query> found = queriesIn(visibleText(pasted));
    if (found.size() == 1 && found.first().kind == kind) {
        return found.first().value;
    }
    const QHash<int, QString> prefixes = {{static_cast<int>(Query::Kind::Customer), "cus_"},
                                          {static_cast<int>(Query::Kind::Subscription), "sub_"},
                                          {static_cast<int>(Query::Kind::Event), "evt_"}};
    throw wrongUsage(Tr::tr("Expected one id that starts with %1, or its dashboard link.")
                         .arg(prefixes.value(static_cast<int>(kind))));
}

} // namespace readerdesk
