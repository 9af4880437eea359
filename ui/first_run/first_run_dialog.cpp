#include "ui/first_run/first_run_dialog.h"

#include "models/workflows/session/describe_source.h"
#include "ui/first_run/access_step.h"
#include "ui/first_run/site_step.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QStackedWidget>

namespace readerdesk::ui {

FirstRunDialog::FirstRunDialog(Workspace& workspace, Environments& environments, QWidget* parent)
    : QDialog(parent), m_workspace(&workspace), m_environments(&environments), m_session(workspace.session()),
      m_site(new SiteStep), m_steps(new QStackedWidget), m_pane(new StatePane(m_steps)) {
    named(this, "firstRun", tr("Site and access"))->setWindowTitle(tr("Site and access"));
    layOut();
    m_pane->follow(m_job);
    connect(m_pane, &StatePane::retryRequested, this, [this] { m_step == Step::Site ? discover() : check(); });
    connect(m_next, &QPushButton::clicked, this, [this] { m_step == Step::Site ? check() : save(); });
    connect(m_back, &QPushButton::clicked, this, &FirstRunDialog::goBack);
    discover();
}

void FirstRunDialog::layOut() {
    QPushButton* later = button("later", tr("&Later"));
    connect(later, &QPushButton::clicked, this, &QDialog::reject);
    m_problem->setObjectName("saveProblem");
    m_steps->addWidget(m_site);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(later);
    buttons->addStretch(1);
    buttons->addWidget(m_back);
    buttons->addWidget(m_next);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(pageMargin, pageMargin, pageMargin, pageMargin);
    layout->setSpacing(partSpacing);
    layout->addWidget(m_place);
    layout->addWidget(m_pane, 1);
    layout->addWidget(m_problem);
    layout->addLayout(buttons);
    later->setAutoDefault(false);
    m_back->setAutoDefault(false);
    primary(m_next)->setDefault(true);
    resize(fontMetrics().averageCharWidth() * 150, fontMetrics().height() * 42);
}

void FirstRunDialog::discover() {
    m_pane->showLoading(tr("Looking at the site's tables"));
    m_job.start(
        m_session,
        [config = m_environments->path(), environment = m_environments->current()](workflows::Context& context) {
            const QString& own = context.configuration().profilePath;
            return std::pair(workflows::discoverSite(context),
                             own.isEmpty() ? workflows::freeProfilePath(config, environment) : own);
        },
        [this](const std::pair<workflows::SiteDiscovery, QString>& found) {
            m_textInFile = m_session->configuration.profilePath.isEmpty() ? QString() : found.first.profileText;
            m_profilePath = found.second;
            m_site->present(found.first);
            m_pane->showContent();
            presentButtons();
            m_next->setFocus();
        },
        [this](const Failure& failure) {
            m_pane->showFailure(failure);
            presentButtons();
        });
    presentButtons();
}

void FirstRunDialog::check() {
    using Checked = std::pair<workflows::SourceSample, SourceReport>;
    m_step = Step::Access;
    Configuration configuration = m_session->configuration;
    applySettings(configuration, m_site->chosenSettings());
    const QString text = m_site->profileText();
    m_pane->showLoading(tr("Comparing some readers with Stripe"));
    const auto fail = [this, text](const Failure& failure) {
        using enum FailureCode;
        if (!text.isEmpty() && failure.isAnyOf({BadProfile, NoProfile, MissingTable, DatabaseError})) {
            goBack();
            m_site->showProblem(failure.message);
        } else {
            m_pane->showFailure(failure);
            presentButtons();
        }
    };
    const auto present = [this](Checked checked) {
        delete m_access;
        m_access = new AccessStep(*m_workspace, std::move(checked.first), checked.second);
        connect(m_access, &AccessStep::judged, this, &FirstRunDialog::presentButtons);
        connect(m_access, &AccessStep::readerActivated, this, &FirstRunDialog::save);
        m_steps->setCurrentIndex(m_steps->addWidget(m_access));
        m_pane->showContent();
        presentButtons();
        m_next->setFocus();
    };
    m_job.start(
        m_session,
        [configuration, text, name = QFileInfo(m_profilePath).fileName()](workflows::Context& outer) {
            const auto tried = text.isEmpty() ? std::make_unique<workflows::Session>(configuration)
                                              : std::make_unique<workflows::Session>(configuration, text, name);
            workflows::Context context(*tried, outer.stop(), [&](const workflows::Progress& p) { outer.report(p); });
            const SourceReport report = workflows::describeSource(context);
            return Checked(workflows::sampleSource(context), report);
        },
        present, fail);
    presentButtons();
}

void FirstRunDialog::save() {
    if (m_job.isRunning()) {
        return;
    }
    SettingValues changes = m_access->changedRule();
    changes.insert(m_site->chosenSettings());
    const QString text = m_site->profileText();
    if (!text.isEmpty() && m_session->configuration.profilePath.isEmpty()) {
        changes["source.profile"] = QFileInfo(m_profilePath).fileName();
    }
    m_problem->clear();
    m_job.startPlain(
        [changes, text, old = m_textInFile, profile = m_profilePath, config = m_environments->path(),
         environment = m_environments->current()](const std::stop_token&) {
            ConfigFile file = ConfigFile::read(config);
            file.draft(environment, changes);
            if (!text.isEmpty() && text != old) {
                workflows::saveProfile(profile, text, old);
            }
            if (!changes.isEmpty()) {
                file.save(environment, changes, file.keychainSecrets(environment));
            }
            return true;
        },
        [this, reader = m_access->chosenReader()](bool /*saved*/) {
            accept();
            m_environments->open(m_environments->current());
            m_workspace->openReader(reader);
        },
        [this](const Failure& failure) {
            m_problem->set(Tone::Problem, failure.message);
            presentButtons();
        });
    presentButtons();
}

void FirstRunDialog::goBack() {
    m_job.drop();
    m_problem->clear();
    if (std::exchange(m_step, Step::Site) == Step::Site) {
        reject();
        emit connectionRequested();
        return;
    }
    m_steps->setCurrentWidget(m_site);
    m_pane->showContent();
    presentButtons();
}

void FirstRunDialog::presentButtons() {
    const bool atSite = m_step == Step::Site;
    const bool shown = m_pane->state() == StatePane::State::Content;
    m_place->setText(atSite ? tr("Step 1 of 2: the site's tables") : tr("Step 2 of 2: who has access"));
    m_back->setText(atSite ? tr("&Connection…") : tr("&Back"));
    m_next->setText(atSite || !shown                     ? tr("&Next")
                    : m_access->hasFailedCheck()         ? tr("&Save anyway")
                    : m_access->chosenReader().isEmpty() ? tr("&Save")
                                                         : tr("&Save, and open this reader"));
    m_next->setEnabled(shown && !m_job.isRunning());
}

} // namespace readerdesk::ui
