#include "models/domain/reader/pasted_text.h"

#include <QHash>
#include <QRegularExpression>
#include <QUrl>

namespace readerdesk {
namespace {

constexpr auto caseless = QRegularExpression::CaseInsensitiveOption;

template <typename Replacement>
QString withEachReplaced(const QString& text, const QRegularExpression& pattern, Replacement replacement) {
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        result += text.mid(done, match.capturedStart() - done) + replacement(match);
        done = match.capturedEnd();
    }
    return result + text.mid(done);
}

QString entityText(const QRegularExpressionMatch& entity) {
    static const QHash<QString, QString> named = {
        {"amp", "&"},    {"lt", "<"},     {"gt", ">"},     {"quot", "\""},  {"apos", "'"},  {"nbsp", " "},
        {"commat", "@"}, {"period", "."}, {"lowbar", "_"}, {"plus", "+"},   {"rsquo", "'"}, {"lsquo", "'"},
        {"ldquo", "\""}, {"rdquo", "\""}, {"laquo", "\""}, {"raquo", "\""}, {"mdash", "—"}, {"ndash", "—"},
        {"bull", " "},   {"shy", ""},     {"zwnj", ""},    {"szlig", "ß"},  {"oslash", "ø"}};
    static const QHash<QString, char16_t> accents = {{"grave", 0x300}, {"acute", 0x301}, {"circ", 0x302},
                                                     {"tilde", 0x303}, {"uml", 0x308},   {"ring", 0x30A},
                                                     {"caron", 0x30C}, {"cedil", 0x327}};
    const QString name = entity.captured("name");
    if (name.isEmpty()) {
        const char32_t code = entity.hasCaptured("hex") ? entity.captured("hex").toUInt(nullptr, 16)
                                                        : entity.captured("decimal").toUInt();
        return QString::fromUcs4(&code, 1);
    }
    return accents.contains(name.mid(1)) ? name.left(1) + QChar(accents[name.mid(1)])
                                         : named.value(name, QString(QChar::ReplacementCharacter));
}

QString withoutMarkup(QString text) {
    static const QRegularExpression escapedAgain("&(?:amp;)+(?=#?\\w+;)");
    static const QRegularExpression entity(
        "&(?:#(?<decimal>\\d{1,6})|#[xX](?<hex>[[:xdigit:]]{1,5})|(?<name>[A-Za-z]{2,8}));");
    static const QRegularExpression inlineTag("</?(?:b|i|u|em|strong|span|font|mark|wbr)(?:\\s[^<>@]*)?/?>", caseless);
    static const QRegularExpression unseen("\\p{Cf}|=\\r?\\n|\\\\(?=[_*.+@-])");
    static const QRegularExpression escapedBreak(R"(\\[nrt]|\x00)");
    static const QRegularExpression spelledAt(R"( ?[\[(](?:at|@)[\])] ?)", caseless);
    static const QRegularExpression spelledDot(R"( ?[\[(](?:dot|\.)[\])] ?)", caseless);
    static const QRegularExpression apostrophe("(?<=\\p{L})[’‘ʼ´′](?=\\p{L})");
    text = withEachReplaced(text.replace(escapedAgain, "&"), entity, entityText);
    text.remove(inlineTag).remove(unseen).replace(escapedBreak, " ").replace(apostrophe, "'");
    return text.replace(spelledAt, "@").replace(spelledDot, ".").normalized(QString::NormalizationForm_KC);
}

QString percentDecoded(const QString& text) {
    return QUrl::fromPercentEncoding(text.toUtf8());
}

/// What a link is about: the link that a mail filter wrapped in it, or else its path, and what it searches for.
QString subjectOfLink(const QString& link, int depth = 0) {
    static const QRegularExpression wrapped("^https?(?::|%3A|%253A|-3A__)", caseless);
    static const QRegularExpression pathNamesId("/(?:cus|sub|in|ch|py|pi|evt)_");
    constexpr int deepest = 4;
    const QString path = link.section('?', 0, 0).section('#', 0, 0);
    QStringList values;
    for (const QString& pair : link.section('?', 1).section('#', 0, 0).split('&', Qt::SkipEmptyParts)) {
        QString value = pair.section('=', 1);
        if (depth < deepest && wrapped.match(value).hasMatch()) {
            if (value.contains("-3A__")) {
                value.replace('-', '%').replace('_', '/');
            }
            value = percentDecoded(value);
            return subjectOfLink(value.contains("://") ? value : percentDecoded(value), depth + 1);
        }
        values << percentDecoded(value);
    }
    // On an object's own page, a filter can hold other ids.
    if (path.startsWith("mailto:", Qt::CaseInsensitive) || pathNamesId.match(path).hasMatch()) {
        values.clear();
    }
    return percentDecoded(path) + ' ' + values.join(' ');
}

} // namespace

QString readableText(const QString& pasted) {
    static const QRegularExpression link(R"((?:https?://|mailto:)[^\s<>"|]+)", caseless);
    static const QRegularExpression encodedWord(R"((?<!\S)\S*%(?:40|2F|27|2B|3C)\S*)", caseless);
    const QString text = withEachReplaced(withoutMarkup(pasted), link, [](const QRegularExpressionMatch& match) {
        return ' ' + subjectOfLink(match.captured()) + ' ';
    });
    return withEachReplaced(text, encodedWord,
                            [](const QRegularExpressionMatch& match) { return percentDecoded(match.captured()); });
}

} // namespace readerdesk
