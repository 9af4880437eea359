#include "ui/first_run/site_step.h"

#include "models/wording/source/source_text.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTabWidget>

namespace readerdesk::ui {
namespace {

constexpr int profileTab = 1;

void listAbilities(Sheet& sheet, const QString& title, QList<Ability> abilities, bool able) {
    abilities.removeIf([able](const Ability& ability) { return ability.able != able; });
    sheet.addHeading(abilities.isEmpty() ? QString() : title);
    for (const Ability& ability : std::as_const(abilities)) {
        sheet.addNote(able ? Tone::Good : Tone::Neutral, ability.text);
    }
}

void describeKnownSite(Sheet& sheet, const SourceReport& report) {
    listAbilities(sheet, SiteStep::tr("Can be seen"), whatIsSeen(report), true);
    listAbilities(sheet, SiteStep::tr("Cannot be seen"), whatIsSeen(report), false);
    listAbilities(sheet, SiteStep::tr("Can be repaired"), whatIsRepaired(report), true);
    listAbilities(sheet, SiteStep::tr("Cannot be repaired"), whatIsRepaired(report), false);
    for (const QString& advice : sourceAdvice(report)) {
        sheet.addAside(advice);
    }
}

void describeDraftedSite(Sheet& sheet, const workflows::ProfileDraft& draft) {
    Sheet::Facts guesses;
    for (const GuessLine& guess : draft.guesses) {
        guesses.append({labelOf(guess.part), SiteStep::tr("%1, by %2").arg(guess.column, guess.reason())});
    }
    sheet.addFacts(guesses);
    for (const QString& caveat : draft.caveats) {
        sheet.addNote(Tone::Neutral, caveat);
    }
    sheet.addAside(
        SiteStep::tr("If a guess is wrong, mend it under Profile. The next step checks them against Stripe."));
}

} // namespace

SiteStep::SiteStep(QWidget* parent)
    : QWidget(parent), m_choice(named(new QComboBox, "integration", tr("The integration in use"))),
      m_tabs(named(new QTabWidget, "siteTabs", tr("The site"))), m_findings(new SheetView(partSpacing)),
      m_editor(named(new QPlainTextEdit, "profileText", tr("The profile's text"))) {
    m_editor->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_editor->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_editor->setTabChangesFocus(true);
    m_problem->setObjectName("profileProblem");
    m_findings->setAccessibleName(tr("What was found"));
    m_tabs->setDocumentMode(true);
    m_tabs->tabBar()->setAccessibleName(tr("Findings or profile"));
    m_tabs->addTab(m_findings, tr("What was found"));
    m_tabs->addTab(m_editor, tr("Profile"));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(partSpacing);
    layout->addWidget(m_title);
    layout->addWidget(m_summary);
    layout->addWidget(m_choice, 0, Qt::AlignLeft);
    layout->addWidget(m_problem);
    layout->addWidget(m_tabs, 1);
    connect(m_editor, &QPlainTextEdit::textChanged, m_problem, &Notice::clear);
}

void SiteStep::present(const workflows::SiteDiscovery& found) {
    m_firstText = found.profileText;
    m_editor->setPlainText(found.profileText);
    m_choice->clear();
    for (const workflows::SiteChoice& choice : found.choices) {
        m_choice->addItem(choice.title, choice.settings);
    }
    m_choice->setVisible(!found.choices.isEmpty());
    m_tabs->tabBar()->setVisible(!found.profileText.isEmpty());
    m_tabs->setCurrentIndex(0);
    auto* sheet = new Sheet;
    if (found.report) {
        m_title->setText(sourceHeadline(*found.report));
        m_summary->setText(tr("These steps only read the database, and install nothing."));
        describeKnownSite(*sheet, *found.report);
    } else if (found.draft) {
        m_title->setText(tr("These tables look home-grown, so here is a drafted profile."));
        m_summary->setText(found.draft->summary);
        describeDraftedSite(*sheet, *found.draft);
    } else if (!found.choices.isEmpty()) {
        m_title->setText(tr("This database has the tables of several integrations."));
        m_summary->setText(
            tr("Choose the one that gives readers their access. The next step checks it against Stripe."));
    } else {
        m_title->setText(tr("No profile fits these tables yet."));
        m_summary->setText(tr("Check that this is the site's database, or describe its tables under Profile."));
        sheet->addNote(Tone::Warning, found.trouble);
    }
    m_findings->setSheet(sheet);
}

void SiteStep::showProblem(const QString& text) {
    m_problem->set(Tone::Problem, text);
    m_tabs->setCurrentIndex(profileTab);
}

QString SiteStep::profileText() const {
    // The editor would change the line ends of a file that nobody touched.
    return m_editor->document()->isModified() ? m_editor->toPlainText() : m_firstText;
}

SettingValues SiteStep::chosenSettings() const {
    return m_choice->currentData().toMap();
}

} // namespace readerdesk::ui
