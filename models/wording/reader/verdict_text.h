#pragma once

#include "models/domain/reader/verdict.h"
#include "models/wording/voice.h"

namespace readerdesk {

struct VerdictText {
    QString headline;    ///< "No access, but paid until 23 Jan 2027"
    QString explanation; ///< Why, in plain sentences
    QString advice;      ///< What to do next
    QStringList caveats; ///< What was not seen

    QString summary() const; ///< All four
};

VerdictText verdictText(const Verdict& verdict, const ReaderFacts& facts, const Voice& voice);

QString flagText(const Flag& flag, const Voice& voice);
QString gapText(const Gap& gap);

} // namespace readerdesk
