#include "ui/health/ping_watch.h"

#include "models/wording/pipeline/health_text.h"
#include "models/wording/times.h"
#include "models/workflows/pipeline/check_health.h"

namespace readerdesk::ui {
namespace {

constexpr auto pingPatience = 15min;

} // namespace

PingWatch::PingWatch(Workspace& workspace) : m_workspace(&workspace) {
    connect(&m_job, &Job::runningChanged, this, &PingWatch::watchingChanged);
    connect(this, &Notice::clicked, this, [this] {
        m_job.drop();
        dismissResult();
    });
    connect(&workspace, &Workspace::zoneChanged, this, [this] {
        if (m_ping) {
            showResult();
        }
    });
}

void PingWatch::start(const std::optional<Ping>& known) {
    m_ping.reset();
    set(Tone::Neutral,
        tr("Watching for a ping, for up to %1. Send the endpoint one from Stripe: its row proves that the site accepts "
           "Stripe's signature.")
            .arg(durationText(pingPatience)),
        tr("Stop"));
    m_job.start(
        m_workspace->session(),
        [known](workflows::Context& context) { return workflows::awaitPing(context, known, pingPatience); },
        [this](const std::optional<Ping>& ping) {
            m_ping = ping;
            showResult();
            if (ping) {
                emit arrived();
            }
        },
        [this](const Failure& failure) {
            set(Tone::Problem, tr("The watch for a ping ended. %1").arg(failure.message), tr("Dismiss"));
        });
}

void PingWatch::dismissResult() {
    if (!isWatching()) {
        m_ping.reset();
        clear();
    }
}

void PingWatch::showResult() {
    set(m_ping && m_ping->wentThrough() ? Tone::Good : Tone::Warning,
        pingWatchText(m_ping, pingPatience, m_workspace->zone()), tr("Dismiss"));
}

} // namespace readerdesk::ui
