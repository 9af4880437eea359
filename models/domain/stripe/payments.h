#pragma once

#include "models/domain/stripe/objects.h"

// Stripe's objects about money, read from any API version. Amounts are in minor units.
namespace readerdesk {

struct PaymentMethod {
    QString id;
    QString type; ///< card, sepa_debit and others
    QString brand;
    QString lastFour;
    MaybeInstant created;

    /// From a payment method, or from a charge's `payment_method_details`.
    static PaymentMethod fromJson(const QJsonObject& json);
};

struct StripeInvoice {
    QString id;
    QString number;
    QString receiptNumber;
    QString customerId;
    QString subscriptionId;
    QString status; ///< draft, open, paid, void or uncollectible
    QString billingReason;
    bool isSent = false;         ///< The reader pays it themselves, and no saved method is charged
    bool advancesItself = false; ///< Stripe goes on collecting it
    qint64 attempts = 0;

    QString currency;
    std::optional<qint64> total;
    qint64 remaining = 0;
    qint64 fromCredit = 0;
    qint64 discount = 0;
    qint64 tax = 0;
    qint64 seats = 1;
    QStringList coupons; ///< Their names, where the discounts are expanded
    QStringList priceIds;
    Period period; ///< What its lines are for

    MaybeInstant created;
    MaybeInstant paidAt;
    MaybeInstant dueAt;
    MaybeInstant nextAttempt;
    QString link;           ///< Stripe's page on which the reader pays it
    QStringList paymentIds; ///< Its payment intents and charges

    static StripeInvoice fromJson(const QJsonObject& json);
    bool isPaid() const { return status == u"paid"; }
    bool isOpen() const { return status == u"open"; }
};

struct StripeCharge {
    QString id;
    QString customerId;
    QString invoiceId; ///< Only before API 2025-03-31
    QString paymentIntentId;
    QString status; ///< succeeded, pending or failed
    qint64 amount = 0;
    qint64 amountRefunded = 0;
    QString currency;
    MaybeInstant created;
    bool disputed = false;
    bool refunded = false; ///< In full or in part
    QString declineCode;
    PaymentMethod method;
    QString receiptNumber;
    QString receiptLink;

    static StripeCharge fromJson(const QJsonObject& json);
    bool pays(const StripeInvoice& invoice) const;
    bool succeeded() const { return status == u"succeeded"; }
};

struct StripeIntent {
    QString id;
    QString status;
    QString nextAction;
    QString declineCode;

    static StripeIntent fromJson(const QJsonObject& json);
};

/// A refund or a dispute.
struct StripeReversal {
    QString id;
    QString chargeId;
    QString status;
    QString reason;
    qint64 amount = 0;
    QString currency;
    MaybeInstant created;

    static StripeReversal fromJson(const QJsonObject& json);
};

struct StripeSchedule {
    QString id;
    QString status;
    MaybeInstant start;
    QString priceId; ///< The first of its first phase

    static StripeSchedule fromJson(const QJsonObject& json);
};

/// What Stripe said of one reader's money. Lists are newest first.
struct Money {
    QList<StripeInvoice> invoices;
    QList<StripeCharge> charges;
    bool invoicesRead = false;
    bool chargesRead = false;
    bool olderInvoices = false; ///< Stripe has more than these
    bool olderCharges = false;
    bool methodsRead = false;

    // Only where the above leave a question.
    QList<StripeIntent> intents;
    QList<StripeReversal> refunds;
    QList<StripeReversal> disputes;
    QList<PaymentMethod> methods;
    QList<StripeSchedule> schedules;

    const StripeCharge* lastChargeOf(const StripeInvoice& invoice) const;
    const StripeIntent* intentOf(const StripeInvoice& invoice) const;
    const StripeInvoice* invoiceOf(const StripeCharge& charge) const;
};

} // namespace readerdesk
