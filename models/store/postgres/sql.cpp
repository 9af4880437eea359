#include "models/store/postgres/sql.h"

#include "models/core/failure.h"
#include "models/core/text.h"

#include <QFile>
#include <QJsonDocument>
#include <QRegularExpression>

namespace readerdesk::store {
namespace {

/// The E form means the same whatever standard_conforming_strings is.
QString quotedLiteral(QString text) {
    text.remove(QChar(0)).replace('\'', "''");
    return text.contains('\\') ? "E'" + text.replace('\\', "\\\\") + '\'' : '\'' + text + '\'';
}

QString jsonLiteral(const QJsonDocument& document) {
    return quotedLiteral(QString::fromUtf8(document.toJson(QJsonDocument::Compact))) + "::jsonb";
}

} // namespace

SqlValue::SqlValue(const QString& text) : m_sql(quotedLiteral(text)) {}

SqlValue::SqlValue(const QStringList& texts) {
    QStringList elements;
    elements.reserve(texts.size());
    for (QString text : texts) {
        elements.append('"' + text.replace('\\', "\\\\").replace('"', "\\\"") + '"');
    }
    m_sql = quotedLiteral('{' + elements.join(',') + '}');
}

SqlValue::SqlValue(const ReaderIds& ids) {
    QStringList texts;
    std::ranges::transform(ids, std::back_inserter(texts), &ReaderId::text);
    *this = texts;
}

SqlValue::SqlValue(bool flag) : m_sql(flag ? "true" : "false") {}

SqlValue::SqlValue(Instant instant) : SqlValue(MaybeInstant(instant)) {}

SqlValue::SqlValue(MaybeInstant instant)
    : m_sql((instant ? quotedLiteral(preciseText(*instant)) : "null") + "::timestamptz") {}

SqlValue::SqlValue(const QJsonObject& json) : m_sql(jsonLiteral(QJsonDocument(json))) {}

SqlValue::SqlValue(const QJsonArray& json) : m_sql(jsonLiteral(QJsonDocument(json))) {}

SqlValue SqlValue::raw(const QString& sql) {
    SqlValue value;
    value.m_sql = sql;
    return value;
}

SqlValue SqlValue::identifier(const QString& name) {
    return raw('"' + QString(name).replace('"', "\"\"") + '"');
}

SqlValue SqlValue::nullIfEmpty(const QString& text) {
    return text.isEmpty() ? SqlValue() : SqlValue(text);
}

QString expand(const QString& text, const Parameters& parameters) {
    static const QRegularExpression placeholder(R"(\{\{(\w+)\}\})");
    QString filled;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        const QString name = match.captured(1);
        const auto parameter = parameters.find(name);
        filled += QStringView(text).mid(copied, match.capturedStart() - copied);
        filled += parameter != parameters.end()
                      ? parameter->sql()
                      : expand(resourceText("sql/fragments/" + name + ".sql").trimmed(), parameters);
        copied = match.capturedEnd();
    }
    return filled + text.mid(copied);
}

QString resourceText(const QString& path) {
    QFile file(":/" + path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw Failure(FailureCode::InternalError, Tr::tr("This build of Readerdesk lacks its file %1.").arg(path));
    }
    return QString::fromUtf8(file.readAll());
}

} // namespace readerdesk::store
