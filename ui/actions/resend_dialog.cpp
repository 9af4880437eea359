#include "models/core/text.h"
#include "models/domain/reader/query.h"
#include "models/domain/repair/ledger.h"
#include "models/wording/phrases.h"
#include "models/wording/repair/resend_text.h"
#include "models/wording/times.h"
#include "models/workflows/repair/resend.h"
#include "ui/actions/action_dialog.h"
#include "ui/actions/actions.h"
#include "ui/actions/item_preview.h"

namespace readerdesk::ui {
namespace {

using workflows::ResendOutcome;

struct ResendLine {
    ResendItem item;
    QString summary;
    QString assessment;
    std::optional<ResendOutcome> outcome;

    QString readerName() const { return !item.reader ? QString() : item.reader->name(); }

    QString standing() const {
        if (outcome) {
            return outcome->result == ResendResult::Refused ? Tr::tr("not sent") : labelOf(outcome->result);
        }
        return endsAccess() ? Tr::tr("ends access") : labelOf(item.prospect());
    }

    Tone tone() const {
        if (outcome) {
            return resultTone(Stored<ActionResult>(codeOf(outcome->result)));
        }
        if (!canBeSent()) {
            return Tone::Problem;
        }
        return item.prospect() == Prospect::ShouldWork && !endsAccess() && !item.assessment.mayMail ? Tone::Good
                                                                                                    : Tone::Warning;
    }

    bool canBeSent() const { return !item.assessment.refusal; }
    bool endsAccess() const { return canBeSent() && item.assessment.loss != Loss::Nothing; }
    bool wasApplied() const { return outcome && outcome->result == ResendResult::Applied; }
};

QList<items::Column<ResendLine>> resendColumns() {
    using Line = ResendLine;
    return {
        {.key = "created", .title = Tr::tr("When"), .time = [](const Line& line) { return line.item.event.created; }},
        {.key = "reader", .title = Tr::tr("Reader"), .text = &Line::readerName, .width = 24},
        {.key = "standing", .title = Tr::tr("Status"), .text = &Line::standing, .tone = &Line::tone, .width = 17},
        {.key = "event",
         .title = Tr::tr("Event"),
         .text = [](const Line& line) { return line.summary; },
         .value = [](const Line& line) { return line.item.event.id; }}};
}

void describeResend(Sheet& sheet, const ResendLine& line, Zone zone) {
    const StripeEvent& event = line.item.event;
    Sheet* card = sheet.addCard();
    card->addHeading(line.summary);
    card->addNote(line.tone(), Tr::tr("%1. %2").arg(sentenceCase(line.standing()),
                                                    line.outcome ? line.outcome->message : line.assessment));
    card->addFacts({{Tr::tr("Reader"), line.readerName()},
                    {Tr::tr("Happened"), event.created ? zonedMomentText(*event.created, zone) : QString()},
                    {Tr::tr("Event"), event.id},
                    {Tr::tr("Type"), event.type}});
}

QString resendTally(const QList<ResendLine>& lines) {
    QStringList words;
    for (const ResendLine& line : lines) {
        words << line.standing();
    }
    return tallyText(words);
}

class ResendDialog : public ActionDialog {
public:
    ResendDialog(Workspace& workspace, QWidget* parent, QStringList eventIds)
        : ActionDialog(workspace, parent, "resendDialog", Tr::tr("Resend %Ln events", nullptr, eventIds.size())),
          m_eventIds(std::move(eventIds)),
          m_lines(new ItemPreview<ResendLine>(
              workspace, "resends", Tr::tr("Events to resend"),
              {resendColumns(), 1,
               [&workspace](Sheet& sheet, const ResendLine& line) { describeResend(sheet, line, workspace.zone()); },
               [](const ResendLine& line) { return line.item.event.id; },
               [](const ResendLine& line) { return line.canBeSent() && !line.endsAccess(); }})) {
        connect(m_lines->bar(), &LeaveOutBar::choiceChanged, this, [this] { revise(outlook()); });
        body()->addWidget(m_lines, 1);
        body()->addWidget(m_destination);
        if (m_eventIds.size() > 1) {
            enlarge();
        } else {
            shorten();
        }
    }

private:
    void startPreview() override {
        preview(
            Tr::tr("Checking whether a resend can work…"),
            [ids = m_eventIds](workflows::Context& context) { return workflows::previewResend(context, ids); },
            [this](workflows::ResendPlan plan) {
                m_plan = std::move(plan);
                m_lines->propose(linesOf(m_plan, {}));
                m_destination->setText(Tr::tr("Stripe sends only to the site's endpoint, %1").arg(m_plan.endpoint.url));
                return outlook();
            });
    }

    void startActing(const workflows::Approval& approval) override {
        workflows::ResendPlan plan = m_plan;
        plan.items.clear();
        std::ranges::transform(m_lines->items(), std::back_inserter(plan.items), &ResendLine::item);
        m_lines->settle(m_lines->items());
        // Where no arrival can show, a long wait would only keep someone from the repair that works.
        const auto shows = [&](const ResendItem& item) { return item.arrivalShows(plan.rules.vocabulary); };
        const auto wait = std::ranges::any_of(plan.items, shows) ? 30s : 6s;
        act([plan, approval,
             wait](workflows::Context& context) { return workflows::resend(context, plan, approval, wait); },
            [this, plan](const QList<ResendOutcome>& outcomes) {
                m_lines->settle(linesOf(plan, outcomes));
                return conclusion();
            });
    }

    /// `outcomes` are one an item, or none yet.
    QList<ResendLine> linesOf(const workflows::ResendPlan& plan, const QList<ResendOutcome>& outcomes) const {
        const Zone zone = workspace().zone();
        QList<ResendLine> lines;
        for (const ResendItem& item : plan.items) {
            lines.append({item, resendSummary(item, plan.rules.catalogue, zone),
                          assessmentText(item, plan.endpoint, plan.rules, zone),
                          outcomes.isEmpty() ? std::nullopt : std::optional(outcomes[lines.size()])});
        }
        return lines;
    }

    Outlook outlook() const {
        const QList<ResendLine>& lines = m_lines->items();
        const qsizetype sendable = std::ranges::count_if(lines, &ResendLine::canBeSent);
        if (lines.isEmpty()) {
            return {Tone::Neutral, Tr::tr("Every event is left out.")};
        }
        if (sendable == 0) {
            return {Tone::Problem, Tr::tr("Nothing here can be resent.")};
        }
        const bool allGood = std::ranges::count(lines, Tone::Good, &ResendLine::tone) == lines.size();
        QString text =
            allGood ? Tr::tr("Stripe will send this event again, and Readerdesk will watch what the site does with it.")
                    : Tr::tr("Stripe can send this event again, but that may change nothing.");
        if (lines.size() > 1) {
            text = Tr::tr("%1. They go oldest first. One goes ahead as a trial, and if it does not arrive the rest are "
                          "not sent.")
                       .arg(resendTally(lines));
        } else if (lines.first().endsAccess()) {
            text = Tr::tr("This event takes access away, and Stripe bears that out.");
        }
        return {allGood ? Tone::Neutral : Tone::Warning, text, Tr::tr("Resend %Ln events", nullptr, sendable),
                m_plan.blocked};
    }

    Conclusion conclusion() const {
        const QList<ResendLine>& lines = m_lines->items();
        const qsizetype applied = std::ranges::count_if(lines, &ResendLine::wasApplied);
        if (applied == lines.size()) {
            return {Tone::Good, Tr::tr("The site applied all %Ln events.", nullptr, applied)};
        }
        Conclusion result{Tone::Warning,
                          lines.size() > 1 ? resendTally(lines) + '.' : Tr::tr("The resend was not seen to take.")};
        QStringList readers;
        for (const ResendLine& line : lines) {
            if (!line.wasApplied() && line.item.reader) {
                readers << queryFor(line.item.reader->id);
            }
        }
        readers.removeDuplicates();
        if (!readers.isEmpty()) {
            result.text +=
                ' ' + Tr::tr("Reconciling does not depend on an event: it reads the subscription from Stripe.");
            result.nextText = Tr::tr("Reconcile %Ln readers…", nullptr, readers.size());
            result.next = [readers](Workspace& workspace, QWidget* parent) {
                askToReconcileReaders(workspace, parent, readers);
            };
        }
        return result;
    }

    QStringList m_eventIds;
    workflows::ResendPlan m_plan;
    ItemPreview<ResendLine>* m_lines;
    QLabel* m_destination = muted(paragraph());
};

} // namespace

void askToResend(Workspace& workspace, QWidget* parent, const QStringList& eventIds) {
    (new ResendDialog(workspace, parent, distinct(eventIds)))->begin();
}

} // namespace readerdesk::ui
