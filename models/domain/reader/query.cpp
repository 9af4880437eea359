#include "models/domain/reader/query.h"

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

} // namespace

QList<Query> queriesIn(const QString& pasted) {
    static const QRegularExpression email(R"re((?![*'`])[^\s<>()\[\],;:"“”‘«»@|]+@[\w-]+(?:\.[\w-]+)*)re",
                                          QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression stripeId(
        "(?<![A-Za-z0-9])(cus|sub|in|ch|py|pi|evt)_[A-Za-z0-9]+(?:_[A-Za-z0-9]+)*");
    static const QRegularExpression uuid("\\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\\b",
                                         QRegularExpression::CaseInsensitiveOption);
    using Kind = Query::Kind;
    QString text = pasted.size() > maxQueryLength ? QString() : visibleText(pasted);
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
        // py_ is a charge that no card paid.
        add(fromCode<Kind>(match.captured(1)).value_or(Kind::Charge), match.captured().section("_secret_", 0, 0));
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

} // namespace readerdesk
