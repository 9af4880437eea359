#pragma once

#include "models/domain/reader/facts.h"
#include "models/workflows/session/context.h"

// Any thread may call these. Trouble with Stripe leaves a gap.
namespace readerdesk::workflows {

constexpr qsizetype mostCustomersForMoney = 3;

struct MoneyRead {
    Money money;
    QList<Gap> gaps;

    /// As if both had been read together.
    void add(const MoneyRead& other);
};

/// The latest invoices and charges of these customers.
MoneyRead readMoney(const Context& context, const QStringList& customers);

/// Answers the questions that the invoices and charges in `facts` leave. Usually there are none, and it asks nothing.
MoneyRead readMoneyDetails(const Context& context, const StripeFacts& facts, const Rules& rules);

} // namespace readerdesk::workflows
