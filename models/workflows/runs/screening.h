#pragma once

#include "models/core/time_range.h"
#include "models/domain/runs/run_plan.h"
#include "models/workflows/reader/products.h"
#include "models/workflows/runs/read_troubles.h"
#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

/// Compares Stripe's subscriptions with the site's rows a page at a time, and keeps only those that differ.
class Screening {
public:
    Screening(Context& context, RunScope scope, QSet<QString> liveRows)
        : m_context(&context), m_scope(scope), m_rules(context.rules()), m_liveRows(std::move(liveRows)) {}

    /// Screens all that Stripe lists of these times, which is all but the canceled.
    void screenList(const TimeRange& created, const stripe::Form& form = {});
    /// Screens those of `wanted` that have not been, by lists where that is likely to take fewer requests. Throws the
    /// refusal `wrong_account` if Stripe knows nothing of the site's.
    void screenEach(QSet<QString> wanted);
    /// Those of `subscriptions` that differ. It notes nothing.
    QList<StripeSubscription> differingAmong(QList<StripeSubscription> subscriptions);
    void takeOnTrust(const QString& id) { m_checked.insert(id); }

    /// Where one row stands for a whole reader: one of their subscriptions was seen to entitle them.
    bool sawPayment(const ReaderId& readerId) const { return m_paying.contains(readerId); }
    bool sawAnyPayment() const { return !m_paying.isEmpty(); }
    qint64 checked() const { return m_checked.size(); }
    const QMap<QString, StripeSubscription>& differing() const { return m_differing; }
    const QStringList& vanished() const { return m_vanished; }
    const QMap<QString, QString>& unread() const { return m_unread; } ///< Each with its trouble

private:
    /// Adds to `paying`.
    QList<StripeSubscription> sift(QList<StripeSubscription> subscriptions, QSet<ReaderId>& paying);
    void screen(const QList<StripeSubscription>& subscriptions);
    void screenPage(const stripe::Page& page, const std::function<bool(const QString&)>& isWanted);
    void pickFromList(const stripe::Form& form, QSet<QString>& wanted, qsizetype pages);
    void retrieve(const QStringList& ids);
    void requireKnownAccount();
    bool isSettled(const QString& id) const { return m_checked.contains(id) || m_unread.contains(id); }

    Context* m_context;
    RunScope m_scope;
    Rules m_rules;
    QSet<QString> m_liveRows;
    QSet<QString> m_checked;
    QSet<ReaderId> m_paying;
    QMap<QString, StripeSubscription> m_differing;
    QStringList m_vanished;
    QMap<QString, QString> m_unread;
    Products m_products{m_context->stripe(), m_rules.catalogue};
    ReadTroubles m_troubles;
    bool m_accountKnown = false;
};

} // namespace readerdesk::workflows
