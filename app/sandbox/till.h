#pragma once

#include "app/sandbox/world.h"

namespace readerdesk::sandbox {

struct Attempt {
    QString status = "failed"; ///< The charge's: failed, pending or succeeded.
    QString code = "card_declined";
    Ago retryIn{};
    QJsonObject method; ///< From Till::saveCard() or Till::bankAccount(). By default a Visa ending 4242.
};

/// Scripts a world's invoices and payments step by step.
class Till {
public:
    explicit Till(World& world) : m_world(&world) {}

    /// The invoice for the subscription's present period, before any attempt to pay it. Returns its id.
    QString bill(const Subscription& subscription, Ago ago, const QJsonObject& fields = {});
    /// Returns the charge's id.
    QString attempt(const QString& invoice, Ago ago, const Attempt& how = {});
    /// Returns the charge's id, if anything was due.
    QString pay(const QString& invoice, Ago ago, const QJsonObject& method = {});
    /// The invoice's payment waits for the reader to do `action`.
    void await(const QString& invoice, const QString& action);

    QJsonObject saveCard(const Reader& reader, Ago ago, const QString& lastFour);
    static QJsonObject bankAccount();

    /// A subscription that began `ago`, with its first invoice paid.
    Subscription paying(const Reader& reader, Ago ago, const SubscribeOptions& options = {});
    /// The same a month earlier, and then a renewal `ago`, which is billed with `fields`.
    std::pair<Subscription, QString> renewed(const Reader& reader, Ago ago, const QJsonObject& fields = {});
    /// The same, and then a decline, which leaves it past due.
    std::pair<Subscription, QString> overdue(const Reader& reader, Ago ago, const Attempt& how = {});

private:
    QString putIntent(const QString& invoice, const QJsonObject& fields);

    World* m_world;
};

} // namespace readerdesk::sandbox
