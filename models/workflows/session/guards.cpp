#include "models/workflows/session/guards.h"

#include "models/core/text.h"

namespace readerdesk::workflows {

void requireApproval(Context& context, const Approval& approval, Role needed) {
    if (approval.reason.trimmed().isEmpty()) {
        throw wrongUsage(Tr::tr("Give a reason, such as the ticket's number. It is kept in the ledger."));
    }
    if (approval.reason.size() > maxReasonLength) {
        throw wrongUsage(Tr::tr("The reason is longer than %1 characters.").arg(maxReasonLength));
    }
    if (const std::optional<Failure> obstacle = whyCannotAct(context.installation(), needed)) {
        throw Failure(*obstacle);
    }
    requireLiveConfirmed(context.isLive(), approval.liveConfirmed);
}

void requireLedger(Context& context) {
    if (!context.installation().ledgerReadable) {
        throw whyCannotAct(context.installation(), Role::Support)
            .value_or(Failure(FailureCode::NeedsSupport, Tr::tr("This login may not read Readerdesk's ledger.")));
    }
}

void requireLiveConfirmed(bool live, bool confirmed) {
    if (live && !confirmed) {
        throw Failure(FailureCode::LiveMode,
                      Tr::tr("This is live mode, with real readers. Add --live to confirm that."));
    }
}

void requireOurMode(Context& context) {
    const stripe::Client& client = context.session().stripe;
    const std::optional<bool> live = client.isLive();
    if (!live) {
        throw stripe::noKey();
    }
    if (const std::optional<Failure> obstacle = whyWrongMode(context.installation(), *live)) {
        throw Failure(*obstacle);
    }
    if (stripe::keyIsLive(client.settings().resendKey) == !*live) {
        throw Failure(FailureCode::WrongMode,
                      Tr::tr("Of the Stripe key and the resend key, one is live and the other is a test key."));
    }
}

Endpoint requireOurAccount(Context& context) {
    requireOurMode(context);
    try {
        return context.stripe().endpoint(context.endpointId());
    } catch (const Failure& failure) {
        throw failure.code == FailureCode::NoSuchEndpoint ? Failure(FailureCode::WrongAccount, failure.message)
                                                          : failure;
    }
}

} // namespace readerdesk::workflows
