#include "models/store/draft/draft_text.h"

#include "models/core/text.h"
#include "models/domain/stripe/statuses.h"

#include <algorithm>

namespace readerdesk::store {
namespace {

bool needsEscape(QChar character) {
    return character == '{' || character == '}' || character == '\\' || character.category() == QChar::Other_Control ||
           character.category() == QChar::Other_Format || (character.isSpace() && character != ' ');
}

/// `escape` stands before the four digits of a character's code, and `prefix` before a text that has any.
QString quotedForDraft(const QString& text, QChar quote, const char* prefix, const char* escape) {
    QString quoted;
    for (const QChar character : text) {
        quoted += needsEscape(character) ? escape + QString::number(character.unicode(), 16).rightJustified(4, '0')
                                         : QString(character == quote ? 2 : 1, character);
    }
    return QString(std::ranges::any_of(text, needsEscape) ? prefix : "") + quote + quoted + quote;
}

} // namespace

QString draftedName(const QString& name) {
    return quotedForDraft(name, '"', "U&", "\\");
}

QString draftedLiteral(const QString& text) {
    return quotedForDraft(text, '\'', "E", "\\u");
}

QString draftedTable(const SiteTable& table) {
    return draftedName(table.schema) + '.' + draftedName(table.name);
}

QString draftedColumn(const QString& alias, const Place& place) {
    return (alias.isEmpty() ? alias : alias + '.') + draftedName(place.column->name);
}

QString ColumnSql::readTime(Part part) const {
    const SiteColumn* column = m_layout->at(part).column;
    switch (kindOf(*column)) {
    case ValueKind::Integer:
        return "to_timestamp(nullif(" + of(part) +
               (m_layout->inMilliseconds.contains(column) ? ", 0) / 1000.0)" : ", 0))");
    case ValueKind::ZonelessTime: return of(part) + " at time zone 'UTC'";
    case ValueKind::Day: return '(' + of(part) + " + 1)::timestamp at time zone 'UTC'"; // The day counts whole
    default: return of(part);
    }
}

QString ColumnSql::writeTime(const SiteColumn& column, const QString& instant) const {
    switch (kindOf(column)) {
    case ValueKind::Integer:
        return "floor(extract(epoch from " + instant +
               (m_layout->inMilliseconds.contains(&column) ? ") * 1000)" : "))");
    case ValueKind::ZonelessTime: return instant + " at time zone 'UTC'";
    case ValueKind::Day: return '(' + instant + " at time zone 'UTC')::date";
    default: return instant;
    }
}

QString ColumnSql::readStatus() const {
    QString cases;
    for (const auto& [value, status] : m_layout->statuses.asKeyValueRange()) {
        if (value != status) {
            // A word of the site's own, such as "free", is taken to give no access.
            cases += " when " + draftedLiteral(value) + " then '" + (status.isEmpty() ? "canceled" : status) + '\'';
        }
    }
    const QString text = of(Part::Status) + "::text";
    const QString status = cases.isEmpty() ? text : "case " + text + cases + " else lower(" + text + ") end";
    return m_layout->at(Part::Status).column->notNull ? status : "coalesce(" + status + ", 'canceled')";
}

QMap<QString, QString> ColumnSql::spellings() const {
    const QMap<QString, QString>& known = m_layout->statuses;
    const bool isEnum = kindOf(*m_layout->at(Part::Status).column) == ValueKind::Enum;
    const bool capitals = known.contains("ACTIVE") && !known.contains("active");
    QMap<QString, QString> words;
    for (const QString& status : subscriptionStatuses()) {
        QString word =
            known.contains(status) ? status : known.key(status, capitals && !isEnum ? status.toUpper() : status);
        if (status == u"canceled" && !known.contains(word)) {
            const QStringList own = known.keys(QString());
            const auto ended = std::ranges::find_if(own, soundsFree);
            word = isEnum && ended != own.end() ? *ended : word;
        }
        if (word != status) {
            words.insert(status, word);
        }
    }
    return words;
}

QString ColumnSql::writeStatus() const {
    QString cases;
    const QMap<QString, QString> words = spellings();
    for (const auto& [status, word] : words.asKeyValueRange()) {
        cases += " when '" + status + "' then " + draftedLiteral(word);
    }
    return cases.isEmpty()
               ? "{{status}}"
               : asTypeOf(*m_layout->at(Part::Status).column, "case {{status}}" + cases + " else {{status}} end");
}

QString ColumnSql::readAccess() const {
    if (m_layout->decisive == Part::Flag) {
        return "coalesce(" + of(Part::Flag) + ", false)";
    }
    if (m_layout->decisive == Part::PaidUntil) {
        return "coalesce(" + readTime(Part::PaidUntil) + " > now(), false)";
    }
    return readPlanIsPaid();
}

QString ColumnSql::readPlanIsPaid() const {
    QStringList free;
    std::ranges::transform(m_layout->freePlans, std::back_inserter(free), draftedLiteral);
    return "coalesce(" + of(Part::PlanName) + "::text, '') not in (" +
           distinct(free + QStringList{"''", "'free'"}).join(", ") + ')';
}

QString ColumnSql::asTypeOf(const SiteColumn& column, const QString& text) {
    return kindOf(column) == ValueKind::Enum
               ? '(' + text + ")::" + draftedName(column.typeSchema) + '.' + draftedName(column.typeName)
               : text;
}

} // namespace readerdesk::store
