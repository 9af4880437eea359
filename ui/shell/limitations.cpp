#include "ui/shell/limitations.h"

#include "models/wording/source/source_text.h"
#include "models/workflows/session/test_connection.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wrapping.h"

#include <QBoxLayout>

namespace readerdesk::ui {
namespace {

QString readOnlyTitle(const Failure& refusal) {
    const QMap<FailureCode, QString> titles = {
        {FailureCode::NotSetUp, Limitations::tr("Read-only: not set up")},
        {FailureCode::ReadOnlyDatabase, Limitations::tr("Read-only: a replica")},
        {FailureCode::ProgramTooOld, Limitations::tr("Read-only: upgrade Readerdesk")},
        {FailureCode::AccessRuleDiffers, Limitations::tr("Read-only: two access rules")},
    };
    return titles.value(refusal.code, Limitations::tr("Read-only: no role"));
}

} // namespace

Limitations::Limitations(Workspace& workspace, QWidget* parent) : QWidget(parent), m_workspace(&workspace) {
    auto* row = new WrappingRow(this);
    row->setContentsMargins(pageMargin, partSpacing, pageMargin, 0);
    row->addStretch();
    hide();
    connect(&workspace, &Workspace::installationChanged, this, &Limitations::present);
}

void Limitations::present() {
    for (QPushButton* note : std::as_const(m_notes)) {
        note->hide();
    }
    hide();
    m_workspace->setBanner("limitation", {}); // What it explains may have been mended
    const auto& failure = m_workspace->connectionFailure();
    const bool retryHelps = failure && failure->code != FailureCode::NoProfile; // The window offers the first run
    m_workspace->setBanner("connection", {Tone::Problem, retryHelps ? failure->message : QString(), tr("Retry"),
                                          [workspace = m_workspace] {
                                              workspace->setBanner("connection", {Tone::Neutral, tr("Connecting…")});
                                              workspace->readInstallation();
                                          }});
    if (!m_workspace->session()) {
        return;
    }
    if (m_workspace->session()->configuration.stripe.key.isEmpty()) {
        note("noKey", Tone::Warning, tr("No Stripe key"),
             tr("Without a Stripe key, what the site holds cannot be checked against Stripe. Enter a key under File, "
                "Settings, or set STRIPE_API_KEY."));
    }
    if (!m_workspace->installation()) {
        return;
    }
    const Installation& installation = *m_workspace->installation();
    const std::optional<bool> keyIsLive = m_workspace->session()->stripe.isLive();
    const std::optional<Failure> wrongMode = keyIsLive ? whyWrongMode(installation, *keyIsLive) : std::nullopt;
    m_workspace->setBanner("mode", {Tone::Problem, wrongMode ? wrongMode->message : QString()});
    m_workspace->setBanner("installation", {Tone::Warning, installationNotices(installation).join(' ')});
    if (const auto refusal = workflows::whyOnlyReads(installation)) {
        const bool alsoReplica = installation.replica && refusal->code != FailureCode::ReadOnlyDatabase;
        note("readOnly", Tone::Neutral, readOnlyTitle(*refusal) + (alsoReplica ? tr(", and a replica") : QString()),
             refusal->message);
    }
    const store::SourceProfile* profile = m_workspace->session()->profile.ifResolved();
    if (profile && !profile->vocabulary.unreadable.isEmpty()) {
        note("unreadable", Tone::Warning, tr("Some tables cannot be read"),
             unreadableNotice(profile->vocabulary.unreadable));
    }
    if (profile && !profile->indexes.isEmpty() && !installation.indexed) {
        note("slow", Tone::Warning, tr("Lookups can be slow: no indexes"),
             tr("The site's tables have no index for finding a reader, so each lookup reads all of their rows. Their "
                "owner can add the indexes with “readerdesk setup --indexes”."));
    }
}

void Limitations::note(const QString& name, Tone tone, const QString& title, const QString& explanation) {
    QPushButton*& note = m_notes[name];
    if (note == nullptr) {
        note = new QPushButton(this);
        note->setObjectName(name + "Note");
        note->setIcon(toneIcon(tone));
        static_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - 1, note);
        connect(note, &QPushButton::clicked, this, [workspace = m_workspace, tone, shown = note] {
            workspace->setBanner("limitation", {tone, shown->accessibleDescription(), tr("Dismiss"),
                                                [workspace] { workspace->setBanner("limitation", {}); }});
        });
    }
    note->setText(title);
    setPlainToolTip(note, explanation);
    note->show();
    show();
}

} // namespace readerdesk::ui
