#include "models/domain/repair/ledger.h"

namespace readerdesk {

QString actionText(const Action& action) {
    if (action.kind == u"exempt" && action.details["ended"].toBool()) {
        return Tr::tr("Ended the exemption of %1").arg(action.subject);
    }
    const QHash<QString, QString> texts = {
        {"resend", Tr::tr("Asked Stripe to resend %1")},       {"reconcile", Tr::tr("Reconciled with Stripe")},
        {"link", Tr::tr("Linked the Stripe customer %1")},     {"unlink", Tr::tr("Unlinked the Stripe customer %1")},
        {"resolve", Tr::tr("Marked %1 as resolved")},          {"acknowledge", Tr::tr("Acknowledged the hold on %1")},
        {"exempt", Tr::tr("Exempted %1 from reconciliation")}, {"run", Tr::tr("Reconciled many readers (%1)")},
    };
    return texts.value(action.kind, action.kind + " %1").replace("%1", action.subject);
}

QString resultText(const QString& result) {
    return statusText(result);
}

Tone resultTone(const QString& result) {
    static const QHash<QString, Tone> tones = {
        {"applied", Tone::Good},        {"complete", Tone::Good},           {"failed", Tone::Problem},
        {"not_arrived", Tone::Problem}, {"refused", Tone::Problem},         {"unchanged", Tone::Warning},
        {"held", Tone::Warning},        {"outcome_unknown", Tone::Warning}, {"ignored", Tone::Warning},
        {"incomplete", Tone::Warning},
    };
    return tones.value(result, Tone::Neutral);
}

} // namespace readerdesk
