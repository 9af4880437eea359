#include "models/domain/draft/name_words.h"

#include <QRegularExpression>
#include <algorithm>

namespace readerdesk {
namespace {

QString singularOf(const QString& word) {
    if (word == u"people") {
        return "person";
    }
    if (word.endsWith(u"ies") && word.size() > 4) {
        return word.chopped(3) + 'y';
    }
    if (word.endsWith(u"sses") || word.endsWith(u"statuses")) {
        return word.chopped(2);
    }
    const bool plural = word.endsWith('s') && !word.endsWith(u"ss") && !word.endsWith(u"us");
    return plural && word != u"is" && word != u"has" && word != u"ms" && word.size() > 1 ? word.chopped(1) : word;
}

/// PostgreSQL folds an unquoted stripeCustomerId to one word. It is split only if all its parts are known.
QStringList runTogether(const QString& word) {
    static const QString known =
        "subscriptions?|subscribed|subscribers?|organi[sz]ations?|memberships?|workspaces?|customers?|cancell?ed|"
        "accounts?|members?|premium|current|address|billing|created|updated|deleted|expires|product|stripe|period|"
        "status|cancel|active|prices?|email|owner|users?|teams?|plans?|until|start|trial|ended|ends?|paid|name|tier|"
        "date|pro|has|org|is|at|id";
    static const QRegularExpression part(known);
    QStringList parts;
    for (const QRegularExpressionMatch& match : part.globalMatch(word)) {
        parts.append(match.captured());
    }
    if (parts.join(QString()) == word) {
        return parts;
    }
    // "userstatus" is not "users" and "tatus".
    static const QRegularExpression singularPart(QString(known).remove("s?"));
    parts.clear();
    for (const QRegularExpressionMatch& match : singularPart.globalMatch(word)) {
        parts.append(match.captured());
    }
    return parts.join(QString()) == word || parts.join(QString()) + 's' == word ? parts : QStringList{word};
}

template <typename Test>
bool anyPhrase(const char* phrases, Test test) {
    return std::ranges::any_of(QString::fromLatin1(phrases).split('|'), test);
}

} // namespace

NameWords::NameWords(const QString& name) {
    static const QRegularExpression word(R"(\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+)");
    for (const QRegularExpressionMatch& match : word.globalMatch(name)) {
        for (const QString& part : runTogether(match.captured().toLower())) {
            m_words.append(singularOf(part).replace("cancelled", "canceled").replace("organisation", "organization"));
        }
    }
}

bool NameWords::has(const char* phrases) const {
    const QString text = ' ' + m_words.join(' ') + ' ';
    return anyPhrase(phrases, [&](const QString& phrase) { return text.contains(' ' + phrase + ' '); });
}

bool NameWords::endsWith(const char* phrases) const {
    const QString text = ' ' + m_words.join(' ');
    return anyPhrase(phrases, [&](const QString& phrase) { return text.endsWith(' ' + phrase); });
}

bool NameWords::is(const char* phrases) const {
    return QString::fromLatin1(phrases).split('|').contains(m_words.join(' '));
}

bool NameWords::hasOnly(const char* words) const {
    const QStringList allowed = QString::fromLatin1(words).split('|');
    return !m_words.isEmpty() && std::ranges::all_of(m_words, [&](const QString& w) { return allowed.contains(w); });
}

bool looksSecret(const QString& name) {
    static const QRegularExpression part("passw|passphrase|passcode|secret|token|apikey|credential|crypt|session",
                                         QRegularExpression::CaseInsensitiveOption);
    return name.contains(part) ||
           NameWords(name).has("pass|pw|pwd|hash|hashed|digest|salt|key|otp|totp|mfa|2 fa|factor|pin|jwt|nonce|private|"
                               "signature|code|recovery|verification|cookie|ssn|iban|cvc|cvv|card|vault");
}

} // namespace readerdesk
