#include "models/domain/reader/offers.h"

namespace readerdesk {
namespace {

Offer supportsOffer(const Verdict& verdict) {
    return {verdict.supportCanMend ? Offer::Step::Reconcile : Offer::Step::Escalate};
}

QList<Offer> engineersOffers(const Verdict& verdict) {
    switch (verdict.nextStep) {
    case NextStep::Resend: return {{Offer::Step::Resend}, {Offer::Step::Reconcile}};
    case NextStep::Reconcile: return {{Offer::Step::Reconcile}};
    case NextStep::LinkCustomer: return {{Offer::Step::Link}};
    default: return {supportsOffer(verdict)};
    }
}

} // namespace

QList<Offer> offersFor(const Verdict& verdict, const Installation& installation) {
    switch (verdict.nextStep) {
    case NextStep::None: return {};
    case NextStep::UpdatePayment: return {{Offer::Step::CopyReply}};
    case NextStep::Retry: return {{Offer::Step::CheckAgain}};
    default: break;
    }
    if (!obstacleToActing(installation, Role::Engineer)) {
        return engineersOffers(verdict);
    }
    if (!obstacleToActing(installation, Role::Support)) {
        return {supportsOffer(verdict)};
    }
    const Offer repair = verdict.supportCanMend ? supportsOffer(verdict) : engineersOffers(verdict).first();
    if (repair.step == Offer::Step::Escalate) {
        return {repair};
    }
    return {{Offer::Step::Escalate}, {repair.step, false}};
}

} // namespace readerdesk
