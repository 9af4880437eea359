#include "models/domain/reader/query.h"

#include "models/core/spelling.h"
#include "models/domain/reader/pasted_text.h"

#include <QRegularExpression>
#include <QUrl>
#include <QUuid>

namespace readerdesk {
namespace {

using QueryKind = Query::Kind;

constexpr auto unicodeCaseless =
    QRegularExpression::UseUnicodePropertiesOption | QRegularExpression::CaseInsensitiveOption;

/// Scripts that put no space between a word and an address.
QString unspacedScripts() {
    return R"(\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}ー)";
}

/// All that an address can be made of, and no more.
const QRegularExpression& addressPattern() {
    static const QRegularExpression pattern = [] {
        const QString local = R"([\p{L}\p{N}\p{M}!#$%&'*+/=?^_`{|}~.\x{FFFD}-])";
        const QString letter = QString(R"((?:(?![%1])[\p{L}\p{N}\p{M}]))").arg(unspacedScripts());
        const QString label = QString("(?:%1+(?:-+%1+)*|[%2]+)").arg(letter, unspacedScripts());
        return QRegularExpression(QString("(?<!%1)(?<local>%1++)@(?<domain>%2(?:\\.%2)*)").arg(local, label));
    }();
    return pattern;
}

/// `before` and `after` are the text around the match.
Query addressIn(const QRegularExpressionMatch& match, const QString& before, const QString& after) {
    static const QRegularExpression lead(QString(R"(^.*(?:[=/|?{`]|--|[%1](?=[A-Za-z0-9])))").arg(unspacedScripts()));
    static const QRegularExpression wrapping("^[!#$%&'*+^}~.-]+");
    static const QRegularExpression elision(R"(\.\.|\x{FFFD}|^\*{3}|[^*]\*)");
    static const QRegularExpression wrappedLine(R"(([\w.+'-]+)\r?\n$)", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression emphasis("^[_*]*");
    static const QRegularExpression dashedTail("--[^.]*$");
    const QString whole = match.captured("local");
    QString domain = match.captured("domain");
    domain = domain.contains("xn--") ? domain : domain.remove(dashedTail);
    QString local = QString(whole).remove(lead);
    // An underscore may begin an address, so it goes only as Markdown's emphasis that is closed again.
    local.remove(0, std::min(emphasis.match(local).capturedLength(), emphasis.match(after).capturedLength()));
    // "See...jane@" cannot be told from an address whose beginning is left out.
    const bool isCut =
        elision.match(local).hasMatch() || after.startsWith("...") || after.startsWith(QChar::ReplacementCharacter);
    local = isCut ? local.section(QRegularExpression(R"(\.\.+|\x{FFFD}|\*)"), -1) : local.remove(wrapping);
    local = local.isEmpty() && !isCut ? whole : local;
    const QString longer = wrappedLine.match(before).captured(1) + whole;
    return {isCut ? QueryKind::PartOfEmail : QueryKind::Email, local + '@' + domain,
            longer == local || isCut ? QString() : longer + '@' + domain};
}

QList<Query> addressesIn(const QString& text) {
    constexpr qsizetype around = 64;
    QList<Query> found;
    for (const QRegularExpressionMatch& match : addressPattern().globalMatch(text)) {
        const qsizetype start = match.capturedStart();
        found.append(addressIn(match, text.left(start).right(around), text.mid(match.capturedEnd(), around)));
    }
    return found;
}

QList<Query> idsIn(const QString& text) {
    static const QRegularExpression stripeId(
        "(?<![A-Za-z0-9])(cus|sub|in|ch|py|pi|evt)_[A-Za-z0-9]+(?:_[A-Za-z0-9]+)*");
    static const QRegularExpression uuid("(?<![[:alnum:]])[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?![[:alnum:]])",
                                         QRegularExpression::CaseInsensitiveOption);
    // A receipt's number, or an invoice's: a prefix of 3 to 12 capitals and digits, and a count.
    static const QRegularExpression number(
        R"((?<![[:alnum:]-])(?:\d{4}-\d{4}(?:-\d{4})?|(?=\d*[A-Z]|\d{8})[A-Z0-9]{3,12}-\d{4,8})(?![[:alnum:]]|-\w))");
    QList<Query> found;
    for (const QRegularExpressionMatch& match : stripeId.globalMatch(text)) {
        // py_ is a charge that no card paid.
        found.append({fromCode<QueryKind>(match.captured(1)).value_or(QueryKind::Charge),
                      match.captured().section("_secret_", 0, 0)});
    }
    for (const QRegularExpressionMatch& match : uuid.globalMatch(text)) {
        found.append({QueryKind::OwnId, match.captured().toLower()});
    }
    const bool isAlone = !text.trimmed().contains(' ');
    for (const QRegularExpressionMatch& match : number.globalMatch(isAlone ? text.toUpper() : text)) {
        found.append({QueryKind::Number, match.captured()});
    }
    return found;
}

/// For a text that holds no address and no id that shows what it is.
QList<Query> bareQueriesIn(const QString& text) {
    static const QRegularExpression word(R"(^\W*([\w.:-]*\w)\W*$)", unicodeCaseless);
    static const QRegularExpression hex("^[0-9a-f]{32}$", unicodeCaseless);
    static const QRegularExpression fourDigits(R"(^\d{4}$)");
    static const QRegularExpression name(R"(^\W*(\p{L}[\p{L}\p{M}\p{N}.,'&+_ -]{0,80}[\p{L}\p{M}\p{N}])\W*$)",
                                         unicodeCaseless);
    constexpr qsizetype mostNameWords = 5;
    const QString line = text.simplified();
    const QString token = word.match(line).captured(1);
    if (fourDigits.match(token).hasMatch()) {
        return {{QueryKind::LastFour, token}};
    }
    QList<Query> found;
    if (!token.isEmpty()) {
        found.append({QueryKind::OwnId, token});
    }
    // Only alone: within a ticket's text, 32 hex digits are more often a checksum or a message's id.
    if (hex.match(token).hasMatch()) {
        const QUuid uuid = QUuid::fromRfc4122(QByteArray::fromHex(token.toLatin1()));
        found.prepend({QueryKind::OwnId, uuid.toString(QUuid::WithoutBraces)});
    } else if (const QString named = name.match(line).captured(1);
               !named.isEmpty() && named.count(' ') < mostNameWords) {
        found.append({QueryKind::Name, named});
    }
    return found;
}

QList<Query> cardDigitsIn(const QString& text) {
    static const QRegularExpression digits(
        R"((?:\b(?:end(?:ing|s)(?: (?:in|with))?|last (?:four|4)(?: digits)?(?: are| is)?|visa|mastercard|amex|card)\W{0,3})"
        R"(|[*•·x.]{2,}[ -]?)(\d{4})(?![\d-]))",
        unicodeCaseless);
    const QString found = digits.match(text).captured(1);
    return found.isEmpty() ? QList<Query>() : QList<Query>{{QueryKind::LastFour, found}};
}

} // namespace

QList<Query> queriesIn(const QString& pasted) {
    // Alone, or as queryFor() writes it: within a ticket, "ID: 123" is the ticket's.
    static const QRegularExpression ownId(R"(^\s*(?|id:(\S+)|(?i:id):\s*(\S+)\s*$))");
    static const QRegularExpression plainId("^(?:(?:sub|in|ch|py|pi|evt)_|[0-9a-f]{8}-)", unicodeCaseless);
    if (pasted.size() > maxQueryLength) {
        return {};
    }
    QList<Query> all;
    const QRegularExpressionMatch own = ownId.match(pasted);
    const bool isOwn = own.hasMatch() && !plainId.match(own.captured(1)).hasMatch() && !own.captured(1).contains('@');
    if (isOwn) {
        all.append({QueryKind::OwnId, QUrl::fromPercentEncoding(own.captured(1).toUtf8())});
    }
    QString text = readableText(pasted.mid(isOwn ? own.capturedEnd() : 0));
    all += addressesIn(text);
    all += idsIn(text.replace(addressPattern(), " "));
    all += cardDigitsIn(text);
    if (all.isEmpty()) {
        all = bareQueriesIn(text);
    }
    QList<Query> found;
    for (const Query& query : std::as_const(all)) {
        const auto sensitivity = query.kind == QueryKind::Email ? Qt::CaseInsensitive : Qt::CaseSensitive;
        const auto isSame = [&](const Query& each) {
            return each.kind == query.kind && each.value.compare(query.value, sensitivity) == 0;
        };
        if (found.size() <= maxQueryTerms && std::ranges::none_of(found, isSame)) {
            found.append(query);
        }
    }
    return found;
}

QString queryFor(const ReaderId& id, const QList<Query>& mentions) {
    QStringList words = {"id:" + QString::fromLatin1(QUrl::toPercentEncoding(id.text()))};
    std::ranges::transform(mentions, std::back_inserter(words), &Query::value);
    return words.join(' ');
}

bool isNearMiss(const QString& typed, const QString& address) {
    static const QRegularExpression ignoredByMailboxes(R"(\+[^@]*(?=@)|\.(?=[^@]*@))");
    const QString wanted = typed.toLower();
    const QString known = address.trimmed().toLower();
    const QString local = wanted.section('@', 0, 0);
    // Among short names at one big provider, two letters are the difference between two people.
    const bool onlyOneSlip = local.size() < 6 && local != known.section('@', 0, 0);
    return editDistance(wanted, known) <= (onlyOneSlip ? 1 : 2) || wanted.startsWith(known) ||
           known.startsWith(wanted) ||
           QString(wanted).remove(ignoredByMailboxes) == QString(known).remove(ignoredByMailboxes);
}

} // namespace readerdesk
