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

QList<Offer> stepsFor(const Verdict& verdict, const Installation& installation) {
    switch (verdict.nextStep) {
    case NextStep::None: return {};
    case NextStep::UpdatePayment: return {{Offer::Step::Reply}};
    case NextStep::Retry: return {{Offer::Step::CheckAgain}};
    default: break;
    }
    if (!obstacleToActing(installation, Role::Engineer)) {
        // An engineer has nobody to escalate to.
        const QList<Offer> offers = engineersOffers(verdict);
        return offers.first().step == Offer::Step::Escalate ? QList<Offer>{{Offer::Step::Decide}} : offers;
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

} // namespace

QList<Offer> offersFor(const Verdict& verdict, const Installation& installation) {
    QList<Offer> offers = stepsFor(verdict, installation);
    const bool mustWait =
        offers.size() == 1 && offers.first().step != Offer::Step::Reconcile && offers.first().step != Offer::Step::Link;
    if (mustWait && verdict.mayGetCourtesy && !obstacleToActing(installation, Role::Support)) {
        offers.append({Offer::Step::Courtesy});
    }
    return offers;
}

} // namespace readerdesk
