#pragma once

#include "models/domain/desk/reply.h"

namespace readerdesk {

/// What a reply says of the reader's payment. Nothing if all is paid.
ReplyParagraph moneyForReader(const Verdict& verdict);

/// The latest refund, if Stripe has shown its amount.
ReplyParagraph refundForReader(const Verdict& verdict, const ReaderFacts& facts);

/// What the reader should know although they did not ask: a double charge, a refund, an end that is near.
ReplyParagraph remarksForReader(const Verdict& verdict, const ReaderFacts& facts);

} // namespace readerdesk
