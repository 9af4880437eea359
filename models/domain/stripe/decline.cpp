#include "models/domain/stripe/decline.h"

#include <QStringList>

namespace readerdesk {

std::optional<Decline> declineOf(const QString& code) {
    using enum Decline;
    static const QList<std::pair<Decline, QStringList>> groups = {
        {NoFunds, {"insufficient_funds"}},
        {Expired, {"expired_card"}},
        {Unconfirmed, {"authentication_required", "payment_intent_authentication_failure"}},
        {WrongDetails,
         {"incorrect_cvc", "invalid_cvc", "incorrect_number", "invalid_number", "incorrect_zip", "invalid_expiry_month",
          "invalid_expiry_year"}},
        {OverLimit, {"card_velocity_exceeded", "withdrawal_count_limit_exceeded"}},
        {Unsupported,
         {"card_not_supported", "currency_not_supported", "transaction_not_allowed", "service_not_allowed"}},
        {BankBusy, {"processing_error", "issuer_not_available", "try_again_later", "reenter_transaction"}},
        {AccountClosed, {"account_closed", "no_account", "invalid_account", "invalid_account_number"}},
        {Stopped,
         {"debit_not_authorized", "revocation_of_authorization", "revocation_of_all_authorizations",
          "stop_payment_order"}},
        {NoReason, {"card_declined", "generic_decline", "do_not_honor", "call_issuer", "no_action_taken"}},
        {LostOrStolen, {"lost_card", "stolen_card", "pickup_card", "restricted_card"}},
        {Fraud, {"fraudulent", "merchant_blacklist", "highest_risk_level", "elevated_risk_level", "rule"}}};
    for (const auto& [decline, codes] : groups) {
        if (codes.contains(code)) {
            return decline;
        }
    }
    return std::nullopt;
}

} // namespace readerdesk
