#include "models/workflows/reader/whereabouts.h"

#include "models/core/text.h"
#include "models/store/source/reader_reads.h"
#include "models/wording/session/account_text.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {
namespace {

using stripe::Presence;

/// By the key and by the database.
bool isLiveSite(Context& context) {
    const Installation& installation = context.installation();
    return context.isLive() && installation.pinnedLivemode.value_or(installation.storedModes.contains(true));
}

bool allEventsAre(bool live, const QList<WebhookRow>& rows) {
    const auto modeOf = [](const WebhookRow& row) { return row.event.livemode; };
    return std::ranges::count(rows, live, modeOf) > 0 && std::ranges::count(rows, !live, modeOf) == 0;
}

Elsewhere shownByEvents(Context& context, const QList<WebhookRow>& rows) {
    Elsewhere elsewhere{.testMode = context.isLive() && allEventsAre(false, rows)};
    const QString configured = stripe::accountsOf(context.configuration().stripe).connected;
    for (const WebhookRow& row : rows) {
        if (!row.event.account.isEmpty() && row.event.account != configured) {
            elsewhere.account = row.event.account;
        }
    }
    return elsewhere;
}

/// The best that Stripe says of any.
Presence presenceOfAny(const Context& context, const QString& collection, const QStringList& ids) {
    Presence best = Presence::Unknown;
    for (auto id = ids.cbegin(); id != ids.cend() && best != Presence::Here; ++id) {
        best = std::min(best, context.stripe().presence(collection, *id));
    }
    return best;
}

Failure unknownReader(const Elsewhere& elsewhere, Presence customer) {
    if (elsewhere.testMode) {
        return {FailureCode::WrongMode,
                Tr::tr("This reader was made in Stripe's test mode, and the key is a live one. Either the site's tests "
                       "left them behind, or this is not the live site's database.")};
    }
    if (customer == Presence::InOtherMode) {
        return {FailureCode::WrongMode,
                Tr::tr("Stripe has this reader's customer in live mode, and the key is a test one. Use a live key.")};
    }
    return {FailureCode::WrongAccount,
            elsewhere.account.isEmpty()
                ? Tr::tr("Stripe knows neither this reader's customer nor their subscriptions, so "
                         "the key seems to be of another Stripe account. Check the key.")
                : elsewhereText(elsewhere)};
}

} // namespace

void requireReadersMode(Context& context, const StoredFacts& stored) {
    requireOurMode(context);
    if (!context.isLive() && allEventsAre(true, stored.webhooks)) {
        throw Failure(FailureCode::WrongMode,
                      Tr::tr("The Stripe key is a test one, and this reader belongs to live mode. Use a live key."));
    }
}

void placeWhatIsUnknown(Context& context, const StoredFacts& stored, bool sawSubscription, StripeFacts& facts) {
    if (sawSubscription) {
        QList<WebhookRow> rows = stored.webhooks;
        rows.removeIf([&](const WebhookRow& row) { return !facts.vanished.contains(row.event.subscriptionId); });
        facts.elsewhere = shownByEvents(context, rows);
        return;
    }
    if (facts.customersRead.isEmpty() && facts.vanished.isEmpty()) {
        return;
    }
    const Presence customer = facts.customersRead.isEmpty() ? presenceOfAny(context, "subscriptions", facts.vanished)
                                                            : presenceOfAny(context, "customers", facts.customersRead);
    if (customer == Presence::Here && facts.vanished.isEmpty()) {
        return;
    }
    facts.elsewhere = shownByEvents(context, stored.webhooks);
    facts.elsewhere.testMode |= customer == Presence::InOtherMode && context.isLive();
    if (customer != Presence::Here && !(facts.elsewhere.testMode && isLiveSite(context))) {
        throw unknownReader(facts.elsewhere, customer);
    }
}

Testimony testimonyOf(Context& context, const Reader& reader) {
    const QStringList customers = customersAtSite(reader);
    const Presence presence = presenceOfAny(context, "customers", customers);
    if (presence == Presence::Here || (presence == Presence::InOtherMode && isLiveSite(context))) {
        return Testimony::ForKey;
    }
    const bool leftOver =
        isLiveSite(context) &&
        allEventsAre(false, store::readStoredFacts(context.store(), context.installation(), reader).webhooks);
    return leftOver ? Testimony::None : Testimony::AgainstKey;
}

} // namespace readerdesk::workflows
