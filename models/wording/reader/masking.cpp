#include "models/wording/reader/masking.h"

#include <QSet>

namespace readerdesk {
namespace {

void collectPersonalTexts(const QJsonValue& value, bool personal, QSet<QString>& found) {
    static const QRegularExpression personalKey(
        "^(customer_|cardholder_|account_holder_|individual_|first_|last_|full_)name$|address|phone|shipping$|"
        "^(billing|customer)_details$|^owner$");
    // Too short or too common to tell anything, and they would match ordinary words.
    static const QStringList harmlessKeys{"country", "state", "tax_exempt", "type", "object"};
    if (value.isString() && personal) {
        found.insert(value.toString().trimmed());
    } else if (value.isArray()) {
        for (const QJsonValue each : value.toArray()) {
            collectPersonalTexts(each, personal, found);
        }
    } else if (value.isObject()) {
        const QJsonObject object = value.toObject();
        const bool isCustomer = object["object"].toString() == u"customer";
        for (auto field = object.begin(); field != object.end(); ++field) {
            const QString key = field.key();
            if (field->isObject() || !harmlessKeys.contains(key)) {
                collectPersonalTexts(
                    *field, personal || (isCustomer && key == u"name") || personalKey.match(key).hasMatch(), found);
            }
        }
    }
}

QRegularExpression maskPattern(const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::UseUnicodePropertiesOption);
}

} // namespace

Mask::Mask(const ReaderFacts& facts) {
    QSet<QString> found;
    for (const WebhookRow& row : facts.stored.webhooks) {
        collectPersonalTexts(row.event.payload, false, found);
    }
    for (const StripeEvent& event : facts.missingEvents()) {
        collectPersonalTexts(event.payload, false, found);
    }
    // The longest first, so that "Ada Lovelace" goes before "Ada" can break it up.
    QStringList texts(found.begin(), found.end());
    std::ranges::sort(texts, std::greater{}, &QString::size);
    for (const QString& text : std::as_const(texts)) {
        if (text.size() >= 3 && text.size() <= 200) {
            m_known.append(maskPattern("(?<![\\w-])" + QRegularExpression::escape(text) + "(?![\\w-])"));
        }
    }
}

QString Mask::operator()(QString text) const {
    static const QList<std::pair<QRegularExpression, QString>> shapes{
        {maskPattern(R"([\w.+'%=-]{1,200}(@|%40)[\w-]+(\.[\w-]+)*)"), "‹email›"},
        {maskPattern(R"(\b((sk|rk)_(live|test)|whsec|\w+_secret)_\w+)"), "‹secret›"},
        // PostgreSQL quotes whole rows and keys in its errors.
        {maskPattern(R"((Failing row contains |\)=)\(.*)"), "\\1‹values›"},
        {maskPattern(R"re(((\b|_)(name|phone|address|line[12]|city|postal_code)"?\s*(=>|[:=])\s*)"[^"]*"?)re"),
         "\\1‹hidden›"},
        {maskPattern(R"((card ending( in)? )\d{4})"), "\\1‹digits›"},
        {maskPattern(R"((?<![\w-])(\d[ -]?){12,18}\d(?![\w-]))"), "‹number›"},
        {maskPattern(R"((?<!\w)\+\d[\d ().-]{6,}\d|\(\d{3}\) ?\d{3}-\d{4}|\b\d{3}-\d{3}-\d{4}\b)"), "‹phone›"},
        {maskPattern(R"(\b(\d{1,3}\.){3}\d{1,3}\b)"), "‹IP address›"},
    };
    for (const auto& [shape, replacement] : shapes) {
        text.replace(shape, replacement);
    }
    for (const QRegularExpression& known : m_known) {
        text.replace(known, "‹hidden›");
    }
    return text;
}

} // namespace readerdesk
