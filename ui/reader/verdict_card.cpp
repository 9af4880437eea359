#include "ui/reader/verdict_card.h"

#include "models/domain/stripe/dashboard.h"
#include "models/wording/phrases.h"
#include "models/wording/reader/offer_text.h"
#include "models/wording/reader/verdict_text.h"
#include "models/wording/timeline/entry_text.h"
#include "ui/reader/link_button.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QProgressBar>

namespace readerdesk::ui {
namespace {

constexpr qsizetype mostEvidenceLinks = 3;

QBoxLayout* verdictNote(Tone tone, QLabel* label, QWidget* link = nullptr) {
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(new ToneMark(tone, 1.0), 0, Qt::AlignTop);
    if (link) {
        row->addWidget(link, 0, Qt::AlignTop);
    }
    row->addWidget(label, 1);
    return row;
}

/// It shows `brief`, and `whole` on hovering.
QLabel* verdictParagraph(const QString& objectName, const QString& brief, const QString& whole) {
    constexpr qsizetype longest = 700;
    QLabel* label = paragraph(brief.size() > longest ? brief.left(longest) + u'…' : brief);
    label->setObjectName(objectName);
    if (label->text() != whole) {
        setPlainToolTip(label, whole);
    }
    return label;
}

QLabel* verdictParagraph(const QString& objectName, const QString& text) {
    return verdictParagraph(objectName, text, text);
}

QString whyNotOffered(const Offer& offer, const Installation& installation) {
    return offer.allowed ? QString() : whyCannotAct(installation, Role::Support)->message;
}

} // namespace

VerdictCard::VerdictCard(QWidget* parent)
    : Card(parent), m_column(new QVBoxLayout), m_checking(named(new QProgressBar, "checking", tr("Checking"))) {
    named(this, "verdict", tr("Verdict"));
    m_headline->setObjectName("headline");
    m_headline->setWordWrap(true);
    m_headline->setMinimumHeight(m_mark->height());
    m_checking->setRange(0, 0);
    m_checking->setTextVisible(false);
    m_checking->setFixedSize(140, 8);
    m_column->setSpacing(3);
    m_column->addWidget(m_headline);
    m_column->addWidget(m_words);
    m_column->addStretch(1);

    auto* side = new QVBoxLayout;
    side->addStretch(1);
    side->addWidget(m_checking);
    for (qsizetype index = 0; index < m_buttons.size(); ++index) {
        m_buttons.at(index)->setMinimumSize(fontMetrics().averageCharWidth() * 24, fontMetrics().height() * 2 - 2);
        side->addWidget(m_buttons.at(index));
        connect(m_buttons.at(index), &QPushButton::clicked, this,
                [this, index] { emit stepChosen(m_offers.at(index).step); });
    }
    side->addStretch(1);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    m_buttons.first()->setFont(bold);
    m_buttons.first()->setDefault(true);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 10, 14, 10);
    layout->setSpacing(12);
    layout->addWidget(m_mark, 0, Qt::AlignTop);
    layout->addLayout(m_column, 1);
    layout->addLayout(side);
}

void VerdictCard::setReport(const Report& report, bool checking, Zone zone) {
    const Verdict& verdict = report->verdict;
    const VerdictText text = verdictText(verdict, report->facts, {zone});
    setTone(checking ? Tone::Neutral : verdict.tone);
    m_mark->setTone(checking ? Tone::Neutral : verdict.tone);
    m_headline->setText(!checking           ? text.headline
                        : verdict.hasAccess ? tr("Has access on the site")
                                            : tr("No access on the site"));
    setAccessibleDescription(checking ? m_headline->text() : text.summary());
    m_checking->setVisible(checking);
    m_offers = checking ? QList<Offer>() : offersFor(verdict, report->installation);
    showOffers(*report);

    QWidget* old = std::exchange(m_words, buildWords(*report, checking, zone));
    delete m_column->replaceWidget(old, m_words);
    delete old;
    m_words->show();
    QWidget* last = m_buttons.last();
    for (LinkButton* link : m_words->findChildren<LinkButton*>()) {
        setTabOrder(std::exchange(last, link), link);
    }
}

void VerdictCard::takeNextStep() {
    if (!m_offers.isEmpty()) {
        m_buttons.first()->click();
    }
}

void VerdictCard::showOffers(const workflows::ReaderReport& report) {
    for (qsizetype index = 0; index < m_buttons.size(); ++index) {
        const Offer offer = m_offers.value(index);
        m_buttons.at(index)->setText(offer.allowed ? offerText(offer.step, report.verdict) : tr("Preview the repair…"));
        m_buttons.at(index)->setVisible(index < m_offers.size());
        setPlainToolTip(m_buttons.at(index), whyNotOffered(offer, report.installation));
    }
    setPlainToolTip(m_buttons.first(), QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText));
}

QWidget* VerdictCard::buildWords(const workflows::ReaderReport& report, bool checking, Zone zone) {
    const Verdict& verdict = report.verdict;
    const Voice brief{zone, true};
    const VerdictText text = verdictText(verdict, report.facts, {zone});
    auto* words = new QWidget;
    auto* column = new QVBoxLayout(words);
    column->setContentsMargins({});
    column->setSpacing(4);
    if (checking) {
        column->addWidget(verdictParagraph("explanation", tr("Checking with Stripe…")));
        // As high as most verdicts, so that the timeline does not jump when the answer comes.
        column->addSpacing(2 * fontMetrics().height() + 12);
        return words;
    }
    column->addWidget(
        verdictParagraph("explanation", verdictText(verdict, report.facts, brief).explanation, text.explanation));
    column->addWidget(verdictParagraph("advice", adviceForLogin(verdict, m_offers).value_or(text.advice)));
    if (!text.moneyAdvice.isEmpty()) {
        column->addWidget(verdictParagraph("moneyAdvice", text.moneyAdvice));
    }
    if (const QString link = verdict.paymentLink(); !link.isEmpty()) {
        column->addWidget(new LinkButton("copyPaymentLink", tr("Copy the payment link"), [this, link] {
            QApplication::clipboard()->setText(link);
            emit copied(tr("Copied the payment link"));
        }));
    }

    for (const Flag& flag : verdict.flags) {
        if (flag.kind == FlagKind::PaymentRetrying && verdict.payment && flag.evidence.contains(verdict.leadingId)) {
            continue; // The explanation has just said more.
        }
        QWidget* link = evidenceLink(report, flag.evidence.value(0), labelOf(flag.kind), zone);
        const QString said = link ? flagText(flag, brief) : tr("%1: %2").arg(labelOf(flag.kind), flagText(flag, brief));
        column->addLayout(verdictNote(Tone::Warning, verdictParagraph("flag", said, flagText(flag, {zone})), link));
    }
    QStringList caveats = QStringList{report.foundBy} + text.caveats;
    for (const Offer& offer : std::as_const(m_offers)) {
        caveats << whyNotOffered(offer, report.installation);
    }
    if (caveats = distinct(caveats); !caveats.isEmpty()) {
        column->addLayout(verdictNote(Tone::Neutral, muted(verdictParagraph("caveats", caveats.join(' ')))));
    }

    auto* evidence = new QHBoxLayout;
    evidence->setSpacing(8);
    evidence->addWidget(muted(plainLabel(tr("Evidence"))));
    for (const QString& id : verdict.evidence.mid(0, mostEvidenceLinks)) {
        QWidget* link = evidenceLink(report, id, {}, zone);
        evidence->addWidget(link ? link : plainLabel(id));
    }
    evidence->addStretch(1);
    auto* evidenceRow = new QWidget(words);
    evidence->setContentsMargins({});
    evidenceRow->setLayout(evidence);
    evidenceRow->setHidden(verdict.evidence.isEmpty());
    column->addWidget(evidenceRow);
    return words;
}

/// To the timeline where the id shows there, or else to Stripe. Null if it leads nowhere.
QWidget* VerdictCard::evidenceLink(const workflows::ReaderReport& report, const QString& id, const QString& text,
                                   Zone zone) {
    const TimelineEntry* entry = entryAbout(report.timeline, id);
    if (!entry) {
        return dashboardLink(id, report.live).isEmpty() ? nullptr
                                                        : stripeLink(text.isEmpty() ? id : text, id, report.live);
    }
    const QString summary = entrySummary(*entry, report.timeline.rules, zone);
    const QString own = entry->key != id
                            ? (id.startsWith(u"sub_") ? sentenceCase(Voice{.brief = true}.subscription(id)) : id)
                        : entry->tone == Tone::Problem ? tr("%1: %2").arg(summary, entryStatusText(*entry))
                                                       : summary;
    auto* link = new LinkButton("evidence", text.isEmpty() ? own.left(120) : text,
                                [this, key = entry->key] { emit entryChosen(key); });
    setPlainToolTip(link, tr("Show %1 on the timeline").arg(id));
    return link;
}

} // namespace readerdesk::ui
