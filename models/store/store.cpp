#include "models/store/store.h"

#include "models/core/failure.h"

namespace readerdesk::store {

QString Store::statement(const QString& name, const Parameters& parameters) const {
    return filled(resourceText("sql/" + name + ".sql"), parameters);
}

QString Store::filled(const QString& sql, const Parameters& parameters) const {
    const SourceProfile& site = profile();
    Parameters all;
    for (const auto& [relation, query] : site.queries.asKeyValueRange()) {
        all.insert(relation, SqlValue::raw('(' + query + "\n)"));
    }
    const QString payload = parameters.value("payload", SqlValue::raw("payload")).sql();
    QStringList named;
    for (const QString& key : site.vocabulary.readerMetadataKeys) {
        named.append(payload + " #>> " + SqlValue(QStringList{"data", "object", "metadata", key}).sql());
    }
    all.insert("named_reader", SqlValue::raw(named.isEmpty() ? "null::text" : named.join(", ")));
    all.insert("as_id", SqlValue::raw(site.vocabulary.idsAreUuids ? "lower" : ""));
    all.insert(parameters);
    return expand(sql, all);
}

Rows Store::read(const QString& name, const Parameters& parameters) const {
    return readTogether({statement(name, parameters)}).first();
}

QList<Rows> Store::readTogether(const QStringList& statements) const {
    const auto isAnswered = [this](const QString& sql) { return m_ahead.contains(sql); };
    if (m_ahead.isEmpty() || !std::ranges::all_of(statements, isAnswered)) {
        return m_database->read(statements, m_stop);
    }
    QList<Rows> answers;
    for (const QString& sql : statements) {
        answers.append(m_ahead.take(sql));
    }
    return answers;
}

void Store::readAhead(const QStringList& statements) const {
    m_ahead.clear();
    try {
        const QList<Rows> answers = statements.isEmpty() ? QList<Rows>() : m_database->read(statements, m_stop);
        for (qsizetype index = 0; index < answers.size(); ++index) {
            m_ahead.insert(statements[index], answers[index]);
        }
    } catch (const Failure& failure) {
        // The guess was wrong, or else the read that is really made will say what is missing.
        if (!failure.isAnyOf({FailureCode::MissingTable, FailureCode::MissingPrivilege})) {
            throw;
        }
    }
}

QJsonObject Store::call(const QString& function, const QJsonObject& argument) const {
    const Rows rows = m_database->write(
        QString("select readerdesk.%1(%2) as answer").arg(function, SqlValue(argument).sql()), m_stop);
    return rows.first().object("answer");
}

} // namespace readerdesk::store
