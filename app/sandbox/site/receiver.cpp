#include "app/sandbox/site/receiver.h"

namespace readerdesk::sandbox {

int Receiver::receive(const QJsonObject& event, const QDateTime& arrival, Fate fate) {
    static const QMap<Fate, QString> fates{
        {Fate::Normal, "normal"}, {Fate::Crash, "crash"}, {Fate::Raise, "raise"}, {Fate::Swallow, "swallow"}};
    if (fate == Fate::Lost) {
        return 502;
    }
    const std::lock_guard lock(m_mutex);
    const QJsonValue body = event["data"]["object"];
    const QString id = body[body["object"] == "subscription" ? "id" : "subscription"].toString();
    const QJsonObject fresh = m_site.readsAfresh ? m_read(id) : QJsonObject();
    const bool known = !fresh.isEmpty();
    return m_database
        .value("select sandbox.receive(sandbox.delivery_of($1, $2, $3, $4, $5, $6, $7))",
               {event, known ? fresh : QVariant(), known ? m_read(fresh["customer"].toString()) : QVariant(), arrival,
                fates[fate], m_failure, m_site.answers.failure})
        .toInt();
}

void Receiver::refuse(const QByteArray& body, const QDateTime& arrival) {
    m_database.run("select sandbox.refuse($1, $2)", {QString::fromUtf8(body), arrival});
}

void Receiver::store(const QJsonObject& event, const QDateTime& arrival, const std::optional<QString>& error) {
    m_database.run("insert into processor_webhooks (processor, stripe_event_id, type, payload, created_at, updated_at) "
                   "values ('stripe', $1, $2, $3, $4, $4) on conflict (stripe_event_id) do nothing",
                   {event["id"].toString(), event["type"].toString(), event, arrival});
    if (error) {
        m_database.run("update processor_webhooks set processed_at = $2::timestamptz, updated_at = $2::timestamptz, "
                       "error = nullif($3, '') where stripe_event_id = $1",
                       {event["id"].toString(), arrival, *error});
    }
}

void Receiver::setFailure(const QString& classAndMessage) {
    const std::lock_guard lock(m_mutex);
    m_failure = classAndMessage;
}

} // namespace readerdesk::sandbox
