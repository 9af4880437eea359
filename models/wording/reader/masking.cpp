#include "models/wording/reader/masking.h"

#include "models/wording/reader/safe_phrases.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QSet>

namespace readerdesk {
namespace {

/// What lies between two safe phrases keeps only the punctuation at its ends.
QString maskedGap(const QString& gap) {
    static const QRegularExpression content(R"([^\s"'`()\[\]{}<>,.:;=#!?-](.*[^\s"'`()\[\]{}<>,.:;=#!?-])?)");
    return QString(gap).replace(content, maskMark());
}

bool isIdOrCode(const QString& text) {
    static const QRegularExpression shape(
        QRegularExpression::anchoredPattern("[a-z][A-Za-z0-9_.]{0,120}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"));
    return shape.match(text).hasMatch();
}

QJsonValue maskedPayloadValue(const QJsonValue& value) {
    // Stripe alone fills these, and none takes free text.
    static const QSet<QString> fields = [] {
        const QStringList names =
            QString(
                "id object data previous_attributes status items lines price plan pricing price_details quantity "
                "currency amount unit_amount total amount_due amount_paid amount_refunded amount_total attempt_count "
                "current_period_start current_period_end cancel_at cancel_at_period_end trial_end "
                "pause_collection cancellation_details reason failure_code")
                .split(' ');
        return QSet<QString>(names.begin(), names.end());
    }();
    if (value.isArray()) {
        QJsonArray kept;
        for (const QJsonValue each : value.toArray()) {
            kept.append(maskedPayloadValue(each));
        }
        return kept;
    }
    if (value.isObject()) {
        const QJsonObject object = value.toObject();
        QJsonObject kept;
        for (auto field = object.begin(); field != object.end(); ++field) {
            if (fields.contains(field.key())) {
                kept.insert(field.key(), maskedPayloadValue(field.value()));
            }
        }
        return kept;
    }
    return value.isString() ? maskedCode(value.toString()) : value;
}

} // namespace

QString maskMark() {
    return QStringLiteral("‹…›");
}

QString maskedError(const QString& text) {
    constexpr qsizetype longest = 1000;
    const QString line = text.simplified();
    QString masked;
    qsizetype done = 0;
    // The longer text is matched, so that the cut cannot make part of an address look like a word of its own.
    for (const QRegularExpressionMatch& match : safePhrases().globalMatch(line.left(2 * longest))) {
        if (match.capturedEnd() > longest) {
            break;
        }
        masked += maskedGap(line.mid(done, match.capturedStart() - done)) + match.captured();
        done = match.capturedEnd();
    }
    return masked + (line.size() > longest ? ' ' + maskMark() : maskedGap(line.mid(done)));
}

QString maskedCode(const QString& text) {
    return text.isEmpty() || isIdOrCode(text) ? text : maskMark();
}

StripeEvent maskedEvent(const StripeEvent& event) {
    return {.id = maskedCode(event.id),
            .type = maskedCode(event.type),
            .created = event.created,
            .payload = maskedPayloadValue(event.payload).toObject()};
}

} // namespace readerdesk
