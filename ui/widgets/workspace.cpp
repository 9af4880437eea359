#include "ui/widgets/workspace.h"

#include "models/items/discard.h"
#include "ui/widgets/board.h"

namespace readerdesk::ui {

Workspace::Workspace(QObject* parent) : QObject(parent), m_board(new Board(this)) {}

void Workspace::setSession(std::shared_ptr<workflows::Session> session) {
    m_job.drop();
    items::discard(std::exchange(m_session, std::move(session)));
    m_installation.reset();
    m_connectionFailure.reset();
    m_live = m_session ? m_session->stripe.isLive() : std::nullopt;
    m_recentReaders.clear();
    m_board->clear();
    emit environmentChanged();
    emit installationChanged();
    readInstallation();
}

void Workspace::readInstallation() {
    if (!m_session) {
        return;
    }
    m_job.start(
        m_session, [](workflows::Context& context) { return std::pair(context.installation(), context.isLive()); },
        [this](const std::pair<Installation, bool>& found) {
            m_installation = found.first;
            if (found.first.pinnedLivemode || !found.first.storedModes.isEmpty()) {
                m_live = found.second;
            }
            m_connectionFailure.reset();
            emit installationChanged();
        },
        [this](const Failure& failure) {
            m_connectionFailure = failure;
            emit installationChanged();
        });
}

QString Workspace::whyDisabled(Role role) const {
    if (!m_installation) {
        return m_connectionFailure ? m_connectionFailure->message : tr("Still connecting to the database.");
    }
    const std::optional<Failure> refusal = whyCannotAct(*m_installation, role);
    return refusal ? refusal->message : QString();
}

void Workspace::setZone(Zone zone) {
    if (std::exchange(m_zone, zone) != zone) {
        emit zoneChanged(zone);
    }
}

void Workspace::rememberReader(const QString& emailOrId) {
    constexpr qsizetype kept = 8;
    m_recentReaders.removeAll(emailOrId);
    m_recentReaders.prepend(emailOrId);
    m_recentReaders = m_recentReaders.mid(0, kept);
    emit recentReadersChanged();
}

} // namespace readerdesk::ui
