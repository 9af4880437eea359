#include "ui/reader/verdict_card.h"

#include "models/domain/stripe/dashboard.h"
#include "models/wording/phrases.h"
#include "models/wording/reader/checked_text.h"
#include "models/wording/reader/offer_text.h"
#include "models/wording/timeline/entry_text.h"
#include "ui/reader/checked_stamp.h"
#include "ui/reader/link_button.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>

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

void replaceVerdictPart(QWidget*& part, QWidget* fresh) {
    delete part->parentWidget()->layout()->replaceWidget(part, fresh);
    delete std::exchange(part, fresh);
    fresh->show();
}

QWidget* interimWords(const QString& text) {
    QLabel* label = verdictParagraph("explanation", text);
    label->setAlignment(Qt::AlignTop);
    // As high as most verdicts, so that the timeline does not jump when the answer comes.
    label->setMinimumHeight(4 * label->fontMetrics().height() + 12);
    return label;
}

} // namespace

VerdictCard::VerdictCard(QWidget* parent)
    : Card(parent), m_stamp(new CheckedStamp),
      m_aged(heading(tr("This may be out of date. Check again before you answer."), 1.0)) {
    named(this, "verdict", tr("Verdict"));
    m_headline->setObjectName("headline");
    m_headline->setWordWrap(true);
    m_headline->setMinimumSize(1, m_mark->height());
    m_aged->setWordWrap(true);

    auto* top = new QHBoxLayout;
    top->addWidget(m_headline, 1);
    top->addWidget(m_stamp, 0, Qt::AlignTop);

    auto* foot = new QHBoxLayout;
    foot->setSpacing(8);
    foot->addWidget(m_evidence, 1);
    for (qsizetype index = 0; index < m_buttons.size(); ++index) {
        foot->insertWidget(1, m_buttons.at(index));
        connect(m_buttons.at(index), &QPushButton::clicked, this,
                [this, index] { emit stepChosen(m_offers.at(index).step); });
    }
    primary(m_buttons.first())->setDefault(true);

    auto* column = new QVBoxLayout;
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(m_aged);
    column->addWidget(m_words);
    column->addLayout(foot);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 12, 12, 10);
    layout->setSpacing(12);
    layout->addWidget(m_mark, 0, Qt::AlignTop);
    layout->addLayout(column, 1);
    setTabOrder(m_buttons.first(), m_buttons.last());

    connect(m_stamp, &CheckedStamp::refreshWanted, this, &VerdictCard::refreshWanted);
    connect(m_stamp, &CheckedStamp::agedChanged, m_aged, &QWidget::setVisible);
}

void VerdictCard::setReport(const Report& report, bool checking, Zone zone) {
    const Verdict& verdict = report->verdict;
    const ReaderFacts& facts = report->facts;
    const VerdictText text = checking ? VerdictText() : verdictText(verdict, facts, {zone});
    const InterimText shown =
        checking ? interimText(verdict, facts, zone) : InterimText{text.headline, {}, verdict.tone};
    setTone(shown.tone);
    m_mark->setTone(shown.tone);
    m_headline->setText(shown.headline);
    setAccessibleDescription(checking ? shown.headline + ". " + shown.explanation : text.summary());
    m_stamp->setChecked(checking ? std::nullopt : MaybeInstant(facts.rules.now), facts.stripe.has_value(), zone);
    m_offers = checking ? QList<Offer>() : offersFor(verdict, report->installation);
    showOffers(*report);

    replaceVerdictPart(m_words, checking ? interimWords(shown.explanation) : buildWords(*report, text, zone));
    replaceVerdictPart(m_evidence, checking ? new QWidget : buildEvidence(*report, zone));
    // The next step comes first, though it stands last.
    QWidget* last = m_buttons.last();
    for (const QWidget* part : {m_words, m_evidence, static_cast<QWidget*>(m_stamp)}) {
        for (QAbstractButton* each : part->findChildren<QAbstractButton*>()) {
            setTabOrder(std::exchange(last, each), each);
        }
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

QWidget* VerdictCard::buildWords(const workflows::ReaderReport& report, const VerdictText& text, Zone zone) {
    const Verdict& verdict = report.verdict;
    const Voice brief{zone, true};
    auto* words = new QWidget;
    auto* column = new QVBoxLayout(words);
    column->setContentsMargins({});
    column->setSpacing(4);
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
    return words;
}

QWidget* VerdictCard::buildEvidence(const workflows::ReaderReport& report, Zone zone) {
    auto* evidence = new QWidget;
    auto* row = new QHBoxLayout(evidence);
    row->setContentsMargins({});
    row->setSpacing(8);
    for (const QString& id : report.verdict.evidence.mid(0, mostEvidenceLinks)) {
        if (row->count() == 0) {
            row->addWidget(muted(plainLabel(tr("Evidence"))));
        }
        QWidget* link = evidenceLink(report, id, {}, zone);
        row->addWidget(link ? link : plainLabel(id));
    }
    row->addStretch(1);
    evidence->setMinimumWidth(1);
    return evidence;
}

/// To the timeline where the id shows there, or else to Stripe. Null if it leads nowhere.
QWidget* VerdictCard::evidenceLink(const workflows::ReaderReport& report, const QString& id, const QString& text,
                                   Zone zone) {
    const TimelineEntry* entry = entryAbout(report.timeline, id);
    if (!entry) {
        return dashboardLink(id, report.dashboard).isEmpty()
                   ? nullptr
                   : stripeLink(text.isEmpty() ? id : text, id, report.dashboard);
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
