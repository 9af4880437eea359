#pragma once

#include <QJsonArray>
#include <QJsonObject>

// Stripe's objects as the simulator keeps them: only the fields that vary, in the shape from before 2025-03-31.
// shapes.h makes full-sized payloads of them. Times are Unix seconds.
namespace readerdesk::sandbox {

/// A fresh id such as cus_Q81fK2…, for the prefix "cus".
QString newId(const QString& prefix);

/// `object` with `fields` laid over it.
QJsonObject merged(QJsonObject object, const QJsonObject& fields);
QJsonObject makeList(const QJsonArray& data, bool hasMore, const QString& url);

QJsonObject makeCustomer(const QString& email, qint64 created);
QJsonObject makePrice(const QString& id, const QString& name, qint64 amount, const QString& currency,
                      const QString& interval);
/// A subscription's `items`, one for each price.
QJsonObject makeItems(const QString& subscription, const QList<QJsonObject>& prices, qint64 created);
QJsonObject makeSubscription(const QString& customer, const QList<QJsonObject>& prices, qint64 start, qint64 periodEnd);
/// For the subscription's current period and prices.
QJsonObject makeInvoice(const QJsonObject& subscription, qint64 created, bool paid);
/// The successful charge of an invoice, and the payment intent behind it.
QJsonObject makeCharge(const QJsonObject& invoice, qint64 created);
QJsonObject makePaymentIntent(const QJsonObject& charge);
QJsonObject makeDispute(const QJsonObject& charge, qint64 created);
QJsonObject makeRefund(const QJsonObject& charge, qint64 created);
QJsonObject makeEvent(const QString& type, const QJsonObject& object, qint64 created, const QJsonObject& previous = {});

} // namespace readerdesk::sandbox
