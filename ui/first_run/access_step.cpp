#include "ui/first_run/access_step.h"

#include "models/wording/draft/check_text.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace readerdesk::ui {

AccessStep::AccessStep(Workspace& workspace, workflows::SourceSample sample, const SourceReport& report,
                       QWidget* parent)
    : QWidget(parent), m_sample(std::move(sample)), m_rule(new RuleEditor(m_sample.rules.access)),
      m_firstRule(m_rule->values()), m_model(new items::ListModel(items::judgedReaderColumns(), this)),
      m_table(new TableView(workspace, m_model, "sampledReaders", tr("Some of the site's readers"))) {
    m_title->setObjectName("agreement");
    m_checks->setObjectName("checks");
    m_table->identifyRowsBy({"reader"});
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_rule->setEnabled(!report.installation.ruleIsStored);
    const QString ruleText =
        report.installation.ruleIsStored
            ? tr("Setup has stored this rule for everyone. “readerdesk setup --replace-settings” changes it.")
        : report.hasOwnRule
            ? tr("The site's own check says who has access. A subscription at Stripe should give access while it is:")
            : tr("Match the rule that your site applies. A subscription gives access while it is:");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(partSpacing);
    layout->addWidget(m_title);
    layout->addWidget(m_checks);
    layout->addWidget(m_table, 1);
    layout->addWidget(paragraph(ruleText));
    layout->addWidget(m_rule);
    connect(m_rule, &RuleEditor::edited, this, &AccessStep::judge);
    connect(m_table, &TableView::rowActivated, this, &AccessStep::readerActivated);
    judge();
    m_table->selectRow(0);
}

void AccessStep::judge() {
    m_sample.rules.access = m_rule->rule();
    const QList<SourceCheck> checks = checkSample(m_sample.readers, m_sample.rules);
    const SourceCheck& access = *std::ranges::find(checks, SampleCheck::Access, &SourceCheck::kind);
    m_model->setRows(items::judgedReaders(m_sample.readers, m_sample.rules));
    m_title->setText(m_sample.readers.isEmpty() ? checkFinding(checks.first())
                     : access.looked == 0       ? tr("Are these the readers who have access?")
                                                : checkFinding(access));
    QStringList faults;
    for (const SourceCheck& check : checks) {
        if (check.result() == SampleResult::Failed) {
            faults.append(check.kind == SampleCheck::Access ? checkAdvice(check)
                                                            : checkFinding(check) + ' ' + checkAdvice(check));
        }
    }
    m_failed = !faults.isEmpty();
    if (m_failed || !m_sample.stripeTrouble.isEmpty()) {
        m_checks->set(m_failed ? Tone::Problem : Tone::Warning, distinct(faults << m_sample.stripeTrouble).join('\n'));
    } else if (m_sample.readers.isEmpty()) {
        m_checks->set(Tone::Neutral, tr("So there is nothing to check yet. Come back under File, Site and access, once "
                                        "someone has subscribed."));
    } else {
        m_checks->set(
            Tone::Good,
            access.wrong == 0
                ? tr("The profile fits this sample.")
                : tr("The profile fits this sample. The few who differ are listed first: open one to see why."));
    }
    emit judged();
}

SettingValues AccessStep::changedRule() const {
    return m_rule->values() == m_firstRule ? SettingValues() : m_rule->values();
}

QString AccessStep::chosenReader() const {
    if (m_model->rowCount() == 0) {
        return {};
    }
    const Reader& reader = m_model->at(std::max(m_table->currentRow(), 0)).reader;
    return distinct({reader.email, reader.customerId, reader.id.text()}).first();
}

} // namespace readerdesk::ui
