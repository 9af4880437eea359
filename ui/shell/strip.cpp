#include "ui/shell/strip.h"

#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace readerdesk::ui {
namespace {

QString roleTitle(Role role) {
    switch (role) {
    case Role::Support: return Strip::tr("support");
    case Role::Engineer: return Strip::tr("engineer");
    case Role::None: break;
    }
    return Strip::tr("read-only");
}

} // namespace

Strip::Strip(Workspace& workspace, Environments& environments, QMenu* environmentMenu, QWidget* parent)
    : QWidget(parent), m_workspace(&workspace), m_environments(&environments) {
    m_login->setObjectName("login");
    m_site->setObjectName("site");
    m_mode->setObjectName("mode");
    m_switcher->setMenu(environmentMenu);

    auto* badge = new QHBoxLayout(m_badge);
    badge->setContentsMargins(8, 4, 10, 4);
    badge->addWidget(m_mark);
    badge->addWidget(m_mode);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(partSpacing);
    layout->addWidget(m_site);
    layout->addWidget(m_login);
    layout->addWidget(m_switcher);
    layout->addWidget(m_badge, 0, Qt::AlignVCenter);

    connect(&workspace, &Workspace::installationChanged, this, &Strip::present);
    connect(&environments, &Environments::changed, this, &Strip::present);
    present();
}

void Strip::setNarrow(bool narrow) {
    if (std::exchange(m_narrow, narrow) != narrow) {
        present();
    }
}

void Strip::present() {
    const auto shortened = [this](const QString& text) {
        return fontMetrics().elidedText(text, Qt::ElideMiddle, fontMetrics().averageCharWidth() * (m_narrow ? 15 : 26));
    };
    const QString environment =
        m_environments->names().isEmpty() ? tr("Environment") : environmentTitle(m_environments->current());
    m_switcher->setText(withoutMnemonics(shortened(environment)));
    m_switcher->setAccessibleName(tr("Environment: %1").arg(environment));

    const QString site = m_workspace->session() ? m_workspace->session()->knownVocabulary().words.name : QString();
    m_site->setText(shortened(site));
    m_site->setVisible(!site.isEmpty() && !m_narrow);
    setPlainToolTip(m_site, tr("The site's tables are read as those of %1.").arg(site));

    if (m_workspace->connectionFailure() || m_environments->failure()) {
        m_login->setText(tr("Not connected"));
    } else if (const auto& installation = m_workspace->installation()) {
        m_login->setText(
            QStringList{shortened(installation->login), roleTitle(installation->role)}.join(m_narrow ? "\n" : " · "));
    } else {
        m_login->setText(tr("Connecting…"));
    }

    const bool live = m_workspace->isLive();
    const Tone tone = live ? Tone::Warning : Tone::Neutral;
    m_badge->setVisible(m_workspace->knowsMode());
    m_badge->setTone(tone);
    m_mark->setTone(tone);
    m_mode->setText(!m_workspace->knowsMode() ? QString() : live ? tr("LIVE") : tr("TEST"));
    setPlainToolTip(m_badge, live ? tr("Stripe's live mode: real readers and real money.")
                                  : tr("Stripe's test mode: no real money moves."));
}

} // namespace readerdesk::ui
