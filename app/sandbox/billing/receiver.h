#pragma once

#include "app/sandbox/postgres/database.h"

#include <QDateTime>
#include <QJsonObject>
#include <mutex>
#include <optional>

namespace readerdesk::sandbox {

/// What becomes of a delivery.
enum class Fate {
    Normal,  ///< Stored, then handled or ignored by billing's rules.
    Lost,    ///< Never arrives.
    Crash,   ///< Stored and left unprocessed.
    Raise,   ///< Parked as failed.
    Swallow, ///< Marked handled, with no effect.
};

/// What billing does with a verified event, quirks included. Any thread may call it.
class Receiver {
public:
    explicit Receiver(const QString& databaseUrl) : m_database(databaseUrl) {}

    /// Stores and handles the event, unless its row is already processed.
    void receive(const QJsonObject& event, const QDateTime& arrival, Fate fate = Fate::Normal);
    /// Only writes a row, for odd payloads and errors. An empty `error` means handled, and none unprocessed.
    void store(const QJsonObject& event, const QDateTime& arrival, const std::optional<QString>& error);
    /// The error that Fate::Raise leaves, after "failed:". A deadlock at first.
    void setFailure(const QString& classAndMessage);

private:
    struct Delivery {
        QJsonObject event;
        QJsonObject object;
        QString type;
        QDateTime created;
        QDateTime arrival;
    };

    bool insertRow(const QJsonObject& event, const QDateTime& arrival);
    void finishRow(const QJsonObject& event, const QDateTime& arrival, const QString& error);
    void handleInTransaction(const Delivery& delivery);
    // These three return the row's `error`.
    QString handle(const Delivery& delivery);
    QString handleSubscription(const Delivery& delivery);
    QString handlePayment(const Delivery& delivery, const QString& outcome, const QString& amountField);
    void writeSubscription(const Delivery& delivery, const QVariantMap& known);
    void addToOutbox(const Delivery& delivery, const QString& type, const QString& subject, const QJsonObject& data);

    Database m_database;
    std::mutex m_mutex;
    QString m_failure = "ActiveRecord::Deadlocked: PG::TRDeadlockDetected: ERROR:  deadlock detected";
};

} // namespace readerdesk::sandbox
