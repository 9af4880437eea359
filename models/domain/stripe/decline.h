#pragma once

#include "models/core/names.h"

namespace readerdesk {

/// Why a payment failed, as far as that matters to a person.
enum class Decline {
    NoFunds,
    Expired,
    Unconfirmed,
    WrongDetails,
    OverLimit,
    Unsupported,
    BankBusy,
    AccountClosed,
    Stopped,
    NoReason,
    LostOrStolen,
    Fraud,
};

constexpr Name nameOf(Decline value) {
    using enum Decline;
    switch (value) {
    case NoFunds: return {"no_funds", "there was not enough money in the account"};
    case Expired: return {"expired", "the card has expired"};
    case Unconfirmed: return {"unconfirmed", "the bank asked for the holder's confirmation, and did not get it"};
    case WrongDetails: return {"wrong_details", "the card's details are wrong"};
    case OverLimit: return {"over_limit", "the card is over its limit"};
    case Unsupported: return {"unsupported", "the card cannot be used for this kind of payment"};
    case BankBusy: return {"bank_busy", "the bank could not process it at that moment"};
    case AccountClosed: return {"account_closed", "the account is closed or does not exist"};
    case Stopped: return {"stopped", "the holder told the bank to stop such payments"};
    case NoReason: return {"no_reason", "the bank declined it, and gave no reason"};
    case LostOrStolen: return {"lost_or_stolen", "the bank has the card as lost or stolen"};
    case Fraud: return {"fraud", "it was blocked as possible fraud"};
    }
    return {};
}

/// From Stripe's decline or failure code. Nothing for one that we do not know.
std::optional<Decline> declineOf(const QString& code);

/// A thief should not learn it.
constexpr bool isSecret(Decline decline) {
    return decline == Decline::LostOrStolen || decline == Decline::Fraud;
}

} // namespace readerdesk
