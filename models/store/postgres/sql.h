#pragma once

#include "models/core/reader_id.h"
#include "models/core/time.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>
#include <QStringList>
#include <concepts>

namespace readerdesk::store {

/// A value as SQL text. Literals let several statements share one round trip and pass through pgbouncer, which
/// prepared statements do not.
class SqlValue {
public:
    SqlValue() = default; ///< NULL
    SqlValue(const QString& text);
    SqlValue(const char* text) : SqlValue(QString(text)) {}
    SqlValue(const QStringList& texts); ///< An untyped array: compare with `= any({{x}})`, or cast it
    SqlValue(const ReaderId& id) : SqlValue(id.text()) {}
    SqlValue(const ReaderIds& ids);
    SqlValue(bool flag);
    SqlValue(std::integral auto number) : m_sql('(' + QString::number(number) + ')') {}
    SqlValue(Instant instant);
    SqlValue(MaybeInstant instant);
    SqlValue(const QJsonObject& json);
    SqlValue(const QJsonArray& json);

    /// SQL of our own, never a user's text.
    static SqlValue raw(const QString& sql);
    static SqlValue identifier(const QString& name);
    static SqlValue nullIfEmpty(const QString& text);

    const QString& sql() const { return m_sql; }

private:
    QString m_sql = "null";
};

using Parameters = QMap<QString, SqlValue>;

/// Replaces each {{name}} by its parameter or else by resources/sql/fragments/name.sql. Values are never re-read.
QString expand(const QString& text, const Parameters& parameters);

QString resourceText(const QString& path);

} // namespace readerdesk::store
