#pragma once

#include "models/domain/desk/decision.h"
#include "models/domain/repair/ledger.h"
#include "models/store/postgres/result.h"

// From result rows to domain values.
namespace readerdesk::store {

Reader toReader(const Row& row);                ///< {{readers}}
Plan toPlan(const Row& row);                    ///< {{plans}}
SubscriptionRow toSubscription(const Row& row); ///< {{subscriptions}}
WebhookRow toWebhook(const Row& row);           ///< {{webhook_columns}} of {{webhooks}} w
OutboxRow toOutbox(const Row& row);             ///< {{outbox}}
LedgerChange toLedgerChange(const Row& row);    ///< readerdesk.entitlement_changes
Touch toTouch(const Row& row);                  ///< readerdesk.reconciliation_touches
Action toAction(const Row& row);                ///< readerdesk.activity
Decision toDecision(const QJsonObject& json);   ///< readerdesk.decisions
StripeEvent toIndexedEvent(const Row& row);     ///< readerdesk.stripe_events

} // namespace readerdesk::store
