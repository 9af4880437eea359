#include "models/domain/runs/run_records.h"

#include "models/domain/reader/verdict.h"

#include <numeric>

namespace readerdesk {

Tone runTone(const RunRecord& run) {
    if (run.state == RunState::Complete || run.state == RunState::Running) {
        return run.state == RunState::Complete ? Tone::Good : Tone::Neutral;
    }
    return run.state == RunState::Failed ? Tone::Problem : Tone::Warning;
}

QString findingText(const QString& code) {
    const QHash<QString, QString> texts = {
        {"", Tr::tr("Cause not known")},
        {codeOf(HoldReason::UnknownCustomer), Tr::tr("Customer without a reader")},
        {codeOf(HoldReason::NotFoundAtStripe), Tr::tr("Not found at Stripe")},
        {codeOf(HoldReason::NeedsEngineer), Tr::tr("Needs an engineer")},
        {codeOf(HoldReason::ChangedMeanwhile), Tr::tr("Changed meanwhile")},
        {codeOf(HoldReason::TooManyRevocations), Tr::tr("Too many revocations")},
        {codeOf(HoldReason::TooManyChanges), Tr::tr("Too many changes")},
        {codeOf(HoldReason::Exempt), Tr::tr("Exemption")},
        {codeOf(HoldReason::WriteFailed), Tr::tr("Could not be written")},
        {codeOf(HoldReason::ReadFailed), Tr::tr("Could not be read")},
    };
    return texts.contains(code) ? texts[code] : causeText(code);
}

qint64 totalOf(const Tally& tally) {
    return std::accumulate(tally.cbegin(), tally.cend(), qint64(0));
}

QString commonestText(const Tally& tally, qsizetype most) {
    QStringList codes = tally.keys();
    std::ranges::stable_sort(codes, std::greater(), [&](const QString& code) { return tally[code]; });
    QStringList parts;
    for (const QString& code : codes.mid(0, most)) {
        const QString words = findingText(code);
        parts.append(Tr::tr("%1 (%2)").arg(words.left(1).toLower() + words.mid(1), counted(tally[code], "%1", "%1")));
    }
    return parts.join(", ");
}

} // namespace readerdesk
