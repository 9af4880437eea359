#include "models/wording/runs/run_text.h"

#include "models/domain/reader/cause.h"
#include "models/wording/phrases.h"
#include "models/wording/times.h"

#include <algorithm>

namespace readerdesk {

QString findingText(const QString& code) {
    if (const std::optional<Cause> cause = fromCode<Cause>(code)) {
        return labelOf(*cause);
    }
    if (const std::optional<HoldReason> reason = fromCode<HoldReason>(code)) {
        return labelOf(*reason);
    }
    return code.isEmpty() ? Tr::tr("Cause not known") : code;
}

QString commonestText(const Tally& tally, qsizetype most) {
    QStringList codes = tally.keys();
    std::ranges::stable_sort(codes, std::greater(), [&](const QString& code) { return tally[code]; });
    QStringList parts;
    for (const QString& code : codes.mid(0, most)) {
        const QString words = findingText(code);
        parts.append(Tr::tr("%1 (%2)").arg(words.left(1).toLower() + words.mid(1), numberText(tally[code])));
    }
    return parts.join(", ");
}

QString affectedText(const QList<AffectedReader>& readers) {
    const auto still = [&](Harm harm) {
        return std::ranges::count_if(readers, [harm](const auto& each) { return each.harm == harm && !each.mended; });
    };
    QStringList sentences;
    if (const qint64 count = still(Harm::LockedOut); count > 0) {
        sentences << Tr::tr("%Ln readers have paid and are locked out.", nullptr, count);
    }
    if (const qint64 count = still(Harm::AtRisk); count > 0) {
        sentences << Tr::tr("%1 will be locked out within 7 days.").arg(numberText(count));
    }
    if (const qint64 count = still(Harm::Unpaid); count > 0) {
        sentences << Tr::tr("%Ln have access without paying.", nullptr, count);
    }
    if (const qint64 count = still(Harm::Unknown); count > 0) {
        sentences << Tr::tr("For %1 it is not known whether the repair was written.").arg(numberText(count));
    }
    if (const qint64 count = std::ranges::count_if(readers, &AffectedReader::mended); count > 0) {
        sentences << Tr::tr("%Ln readers' access was wrong, and is mended.", nullptr, count);
    }
    return sentences.join(' ');
}

QString repairsHeadline(const RepairStatus& status) {
    if (status.repairs.isEmpty() && !status.lastFullRun && !status.lastRecentRun) {
        return Tr::tr("No run has been completed yet");
    }
    const QString repairs = status.repairs.isEmpty()
                                ? Tr::tr("No repairs in the last hour")
                                : Tr::tr("%Ln repairs in the last hour", nullptr, totalOf(status.repairs));
    if (status.isAlert()) {
        return Tr::tr("Incident: %1").arg(repairs);
    }
    return status.isBraked() ? Tr::tr("A brake is holding changes back. %1").arg(repairs) : repairs;
}

QString causesText(const RepairStatus& status) {
    return status.repairs.isEmpty() ? QString() : Tr::tr("Commonest causes: %1.").arg(commonestText(status.repairs));
}

QString waitingText(const RepairStatus& status) {
    if (status.waiting.isEmpty()) {
        return {};
    }
    return Tr::tr("%Ln held subscriptions wait for an engineer: %1.", nullptr, totalOf(status.waiting))
        .arg(commonestText(status.waiting));
}

QString lastRunsText(const RepairStatus& status) {
    const auto age = [&](MaybeInstant began) {
        if (!began) {
            return Tr::tr("never");
        }
        return status.now - *began < 1min ? Tr::tr("just now")
                                          : Tr::tr("%1 ago").arg(durationText(status.now - *began));
    };
    return Tr::tr("Last complete run over everyone: %1. Over recent changes: %2.")
        .arg(age(status.lastFullRun), age(status.lastRecentRun));
}

QString statusSummary(const RepairStatus& status) {
    return distinct({repairsHeadline(status) + '.', causesText(status), waitingText(status), lastRunsText(status)})
        .join(' ');
}

QString acknowledgePreviewText() {
    return Tr::tr("An acknowledged hold no longer makes a run ask for attention, until its reason changes. This "
                  "changes nobody's access, and a later run still repairs the subscription once it can.");
}

QString exemptPreviewText(bool ending) {
    return ending ? Tr::tr("From the next run on, the site is made to agree with Stripe again, which can take access "
                           "away.")
                  : Tr::tr("While a subscription is exempt, reconciliation takes nothing from it, and its holds do "
                           "not ask for attention. This grants nothing, and the site still acts on Stripe's events.");
}

} // namespace readerdesk
