#include "models/wording/desk/reply_text.h"

#include "models/core/text.h"
#include "models/wording/money.h"

namespace readerdesk {
namespace {

class ReplyWriter {
public:
    ReplyWriter(const ReplyTemplates& templates, Zone zone)
        : m_templates(&templates), m_zone(zone), m_locale(templates.language) {}

    QString letter(const ReplyOutline& outline) {
        QStringList paragraphs;
        for (const ReplyParagraph& paragraph : outline) {
            QStringList sentences;
            for (const ReplySentence& each : paragraph) {
                sentences.append(write(each.key, each));
            }
            paragraphs.append(distinct(sentences).join(' '));
        }
        const QString body = distinct(paragraphs).join("\n\n");
        return fillPlaceholders(lookUp("letter"), [&](const QString& /*name*/) { return QString(body); });
    }

    QStringList untranslated() const { return distinct(m_untranslated); }

private:
    QString lookUp(const QString& key) {
        if (!m_templates->sentences.contains(key)) {
            m_untranslated.append(key);
        }
        return m_templates->sentences.value(key, m_templates->english.value(key));
    }

    // NOLINTBEGIN(misc-no-recursion): the words that a placeholder stands for hold only values.
    QString write(const QString& key, const ReplySentence& sentence) {
        return fillPlaceholders(lookUp(key), [&](const QString& name) { return valueOf(name, sentence); });
    }

    QString valueOf(const QString& name, const ReplySentence& sentence) {
        if (name == u"subscription") {
            return write(sentence.plan.isEmpty() ? "words.subscription" : "words.named_subscription", sentence);
        }
        if (name == u"when") {
            return write(dateOf(sentence.day) == dateOf(sentence.until) ? "words.one_day" : "words.days", sentence);
        }
        if (name == u"day" || name == u"until") {
            return m_locale.toString(dateOf(name == u"day" ? sentence.day : sentence.until), lookUp("date"));
        }
        if (name == u"amount") {
            return moneyText(sentence.amount, sentence.currency, m_locale);
        }
        if (name == u"reason") {
            return lookUp(sentence.reasonKey);
        }
        return name == u"plan" ? sentence.plan : sentence.url;
    }
    // NOLINTEND(misc-no-recursion)

    QDate dateOf(MaybeInstant instant) const { return instant ? toDateTime(*instant, m_zone).date() : QDate(); }

    const ReplyTemplates* m_templates;
    Zone m_zone;
    QLocale m_locale;
    QStringList m_untranslated;
};

} // namespace

ReplyDraft writeReply(const ReplyOutline& outline, const ReplyTemplates& templates, Zone zone) {
    ReplyWriter writer(templates, zone);
    ReplyDraft draft{writer.letter(outline)};
    if (const QStringList keys = writer.untranslated(); !keys.isEmpty()) {
        draft.caution =
            Tr::tr("Some of this is in English, because %1.toml lacks %2.").arg(templates.language, keys.join(", "));
    }
    return draft;
}

QString languageText(const QString& language) {
    const QLocale::Language known = QLocale(language).language();
    return known == QLocale::C ? language : Tr::tr("%1 (%2)").arg(QLocale::languageToString(known), language);
}

} // namespace readerdesk
