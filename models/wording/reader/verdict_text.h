#pragma once

#include "models/domain/reader/diagnosis.h"

// The verdict's sentences.
namespace readerdesk {

QString headlineOf(const Verdict& verdict, const ReaderFacts& facts);
QString adviceOf(const Verdict& verdict);
QString differenceText(const Change& change, const Diagnosis& diagnosis, const ReaderFacts& facts);
/// Why a subscription that gives no access gives none.
QString endingText(const StripeSubscription& subscription, const Rules& rules);
QString unlinkedText(const UnlinkedCustomer& customer, const Rules& rules);

} // namespace readerdesk
