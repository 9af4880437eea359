#pragma once

#include "models/domain/reader/verdict.h"
#include "models/wording/voice.h"

namespace readerdesk {

struct VerdictText {
    QString headline;
    QString explanation; ///< Why, in plain sentences
    QString advice;      ///< What to do about access, or else about the money. It holds nothing personal
    QString moneyAdvice; ///< What to do about the money, where `advice` is about a repair
    QString paymentLink; ///< A sentence, where that link is the mend
    QStringList caveats; ///< What was not seen
    QStringList asides;  ///< About money, and not what the ticket is likely to be about

    QString summary() const; ///< All but the asides
};

VerdictText verdictText(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice);

QString flagText(const Flag& flag, const Voice& voice);
QString gapText(const Gap& gap);
/// What a list of the reader's payments lacks.
QStringList unseenMoneyTexts(const StripeFacts& facts);

} // namespace readerdesk
