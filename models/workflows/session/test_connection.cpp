#include "models/workflows/session/test_connection.h"

#include "models/wording/session/account_text.h"
#include "models/wording/source/source_text.h"

namespace readerdesk::workflows {
namespace {

StripeTest describeTestedEndpoint(Context& context, const QString& endpointId, const QString& keyWorks) {
    try {
        const Endpoint endpoint = context.stripe().endpoint(endpointId);
        if (!endpoint.replacedBy.isEmpty()) {
            return {Tone::Warning,
                    QStringList{keyWorks, replacedEndpointText(endpoint), moveToEndpointStep(endpoint)}.join(' ')};
        }
        if (!endpoint.enabled) {
            return {
                Tone::Warning,
                Tr::tr("%1 The endpoint %2 is disabled: enable it in Stripe's dashboard.").arg(keyWorks, endpoint.id)};
        }
        return {Tone::Good, Tr::tr("%1 Events go to %2 (%3).").arg(keyWorks, endpoint.url, endpoint.id)};
    } catch (const Failure& failure) {
        return {Tone::Warning, keyWorks + ' ' + failure.message};
    }
}

} // namespace

std::optional<Failure> whyOnlyReads(const Installation& installation) {
    std::optional<Failure> refusal = whyCannotAct(installation, Role::Support);
    if (refusal && refusal->code == FailureCode::NeedsSupport) {
        refusal->message = Tr::tr("This login can only read. For repairs, the database's owner can grant it the role "
                                  "%1.")
                               .arg(installation.roles.support);
    }
    return refusal;
}

DatabaseTest testDatabase(Context& context) {
    const Installation installation = context.installation();
    const QStringList& unreadable = context.vocabulary().unreadable;
    const QString connected = Tr::tr("Connected as %1.").arg(installation.login) +
                              (unreadable.isEmpty() ? QString() : ' ' + unreadableNotice(unreadable));
    if (const auto refusal = whyOnlyReads(installation)) {
        return {installation, connected + ' ' + refusal->message};
    }
    return {installation, installation.role == Role::Engineer
                              ? Tr::tr("%1 It holds the engineer's role.").arg(connected)
                              : Tr::tr("%1 It holds the support role.").arg(connected)};
}

StripeTest testStripe(Context& context, const std::optional<Installation>& installation) {
    const QString& key = context.configuration().stripe.key;
    const std::optional<bool> live = stripe::keyIsLive(key);
    if (key.isEmpty()) {
        return {Tone::Warning, Tr::tr("There is no key. The site's side will show, but nothing can be verified. Make a "
                                      "restricted key in Stripe's dashboard, and enter it here.")};
    }
    if (const auto wrongMode = installation ? whyWrongMode(*installation, *live) : std::nullopt) {
        throw Failure(*wrongMode);
    }
    for (const QString collection : {"subscriptions", "customers", "events", "invoices", "charges"}) {
        context.stripe().client().send({.path = "/v1/" + collection, .form = {{"limit", "1"}}},
                                       context.stripe().budget(), context.stop());
    }
    const bool pinned = installation && !installation->pinnedEndpoint.isEmpty();
    return describeTestedEndpoint(
        context, pinned ? installation->pinnedEndpoint : context.configuration().stripe.webhookEndpoint,
        *live ? Tr::tr("The key works, in LIVE mode.") : Tr::tr("The key works, in test mode."));
}

} // namespace readerdesk::workflows
