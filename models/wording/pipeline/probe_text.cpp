#include "models/wording/pipeline/probe_text.h"

#include "models/core/text.h"
#include "models/wording/times.h"

namespace readerdesk {
namespace {

QString unexpectedAnswerText(int status, const Traits& traits) {
    QStringList usual;
    for (const int each : traits.unsignedAnswers) {
        usual.append(QString::number(each));
    }
    const QString answer = usual.isEmpty() ? Tr::tr("The endpoint answered %1, which is no refusal").arg(status)
                                           : Tr::tr("The endpoint answered %1 where the site answers %2")
                                                 .arg(QString::number(status), usual.join(Tr::tr(" or ")));
    return (status / 100 == 2 ? Tr::tr("%1: something else answers in its place, or it checks no signature.")
                              : Tr::tr("%1: a wrong path, port or redirect."))
        .arg(answer);
}

} // namespace

QString probeText(const Probe& probe, const Traits& traits) {
    using enum Probe::Reading;
    switch (probe.readBy(traits)) {
    case NoAnswer: return Tr::tr("The endpoint did not answer this machine (%1).").arg(probe.problem);
    case Usual:
        return (traits.noSecretAnswer != 0
                    ? Tr::tr("The endpoint answered %1: it is up, and has a signing secret.")
                    : Tr::tr("The endpoint answered %1, as the site does to an unsigned request."))
            .arg(probe.status);
    case Plausible:
        return Tr::tr("The endpoint answered %1, a common way to refuse an unsigned request.").arg(probe.status);
    case NoSecret:
        return Tr::tr("The endpoint answered %1: the site says so when it has no signing secret.").arg(probe.status);
    case Unexpected: break;
    }
    return unexpectedAnswerText(probe.status, traits);
}

QString pingText(const Ping& ping, Zone zone) {
    const QString at = zonedMomentText(ping.receivedAt, zone);
    switch (ping.outcome) {
    case Outcome::Handled: return Tr::tr("A ping arrived on %1, and the site accepted and handled it.").arg(at);
    case Outcome::Ignored:
        return Tr::tr("A ping arrived on %1, and the site accepted it (ignored: %2).").arg(at, ping.reason);
    case Outcome::Failed: return Tr::tr("A ping arrived on %1, and the site failed on it: %2").arg(at, ping.reason);
    case Outcome::Unprocessed: break;
    }
    return Tr::tr("A ping arrived on %1, and the site stored it and has not finished with it.").arg(at);
}

QString clockOffsetText(Duration offset) {
    if (!isOffBy(offset, notableSkew)) {
        return Tr::tr("within %1 of Stripe's").arg(durationText(notableSkew));
    }
    const QString amount =
        durationText(isOffBy(offset, 90s) ? std::chrono::round<std::chrono::minutes>(offset) : offset);
    return (offset > 0s ? Tr::tr("about %1 ahead of Stripe's") : Tr::tr("about %1 behind Stripe's")).arg(amount);
}

} // namespace readerdesk
