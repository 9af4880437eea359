#include "ui/window/limitations.h"

#include "models/workflows/test_connection.h"
#include "ui/common/labels.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QToolButton>

namespace readerdesk::ui {
namespace {

QString readOnlyTitle(const Failure& refusal) {
    const QHash<QString, QString> titles = {
        {"not_set_up", Limitations::tr("Read-only: not set up")},
        {"read_only_database", Limitations::tr("Read-only: a replica")},
        {"program_too_old", Limitations::tr("Read-only: upgrade Readerdesk")},
        {"unknown_schema", Limitations::tr("Read-only: other tables")},
    };
    return titles.value(refusal.code, Limitations::tr("Read-only: no role"));
}

} // namespace

Limitations::Limitations(Desk& desk, QWidget* parent) : QWidget(parent), m_desk(&desk) {
    (new QHBoxLayout(this))->setContentsMargins({});
    connect(&desk, &Desk::installationChanged, this, &Limitations::present);
}

void Limitations::present() {
    for (QToolButton* note : std::as_const(m_notes)) {
        note->hide();
    }
    const auto& failure = m_desk->connectionFailure();
    m_desk->setBanner("connection",
                      {Tone::Problem, failure ? failure->message : QString(), tr("Retry"), [desk = m_desk] {
                           desk->setBanner("connection", {Tone::Neutral, tr("Connecting…")});
                           desk->readInstallation();
                       }});
    if (!m_desk->session()) {
        return;
    }
    if (m_desk->session()->configuration.stripe.key.isEmpty()) {
        note("noKey", Tone::Warning, tr("No Stripe key"),
             tr("Without a Stripe key, what billing holds cannot be checked against Stripe. Enter a key under File, "
                "Settings, or set STRIPE_API_KEY."));
    }
    if (!m_desk->installation()) {
        return;
    }
    const Installation& installation = *m_desk->installation();
    const std::optional<bool> keyIsLive = m_desk->session()->stripe.isLive();
    const std::optional<Failure> wrongMode = keyIsLive ? whyWrongMode(installation, *keyIsLive) : std::nullopt;
    m_desk->setBanner("mode", {Tone::Problem, wrongMode ? wrongMode->message : QString()});
    if (const auto refusal = workflows::whyOnlyReads(installation)) {
        const bool alsoReplica = installation.replica && refusal->code != u"read_only_database";
        note("readOnly", Tone::Neutral, readOnlyTitle(*refusal) + (alsoReplica ? tr(", and a replica") : QString()),
             refusal->message);
    }
    if (!installation.indexed) {
        note("slow", Tone::Warning, tr("Lookups can be slow: no indexes"),
             tr("Billing's tables have no index for finding a reader, so each lookup reads all of their rows. Their "
                "owner can add the indexes with “readerdesk setup --indexes”."));
    }
}

void Limitations::note(const QString& name, Tone tone, const QString& title, const QString& explanation) {
    QToolButton*& note = m_notes[name];
    if (note == nullptr) {
        note = new QToolButton(this);
        note->setObjectName(name + "Note");
        note->setAutoRaise(true);
        note->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        note->setIcon(toneIcon(tone));
        layout()->addWidget(note);
        connect(note, &QToolButton::clicked, this, [desk = m_desk, tone, shown = note] {
            desk->setBanner("limitation", {tone, shown->accessibleDescription(), tr("Dismiss"),
                                           [desk] { desk->setBanner("limitation", {}); }});
        });
    }
    note->setText(title);
    setPlainToolTip(note, explanation);
    note->show();
}

} // namespace readerdesk::ui
