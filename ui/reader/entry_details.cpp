#include "ui/reader/entry_details.h"

#include "models/core/text.h"
#include "models/domain/source/evidence.h"
#include "models/domain/stripe/dashboard.h"
#include "models/domain/timeline/outbox_json.h"
#include "models/items/discard.h"
#include "models/wording/phrases.h"
#include "models/wording/source/fields.h"
#include "models/wording/timeline/entry_text.h"
#include "ui/reader/link_button.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/payload_view.h"
#include "ui/widgets/sheet.h"
#include "ui/widgets/state_pane.h"

#include <QBoxLayout>
#include <QTabBar>

namespace readerdesk::ui {
namespace {

/// With seconds, which is what events are ordered by.
QString exactMomentText(MaybeInstant instant, Zone zone) {
    if (!instant) {
        return {};
    }
    const QString text = QLocale::c().toString(toDateTime(*instant, zone), Tr::tr("d MMM yyyy HH:mm:ss"));
    return zone == Zone::Utc ? Tr::tr("%1 UTC").arg(text) : text;
}

QJsonObject outboxRowJson(const OutboxRow& row) {
    QJsonObject json = outboxFieldsJson(row);
    json.insert("data", row.data);
    return json;
}

void addOutboxFacts(Sheet& sheet, const OutboxRow& row, Zone zone) {
    sheet.addHeading(Tr::tr("The site's outbox"));
    sheet.addFacts(
        {{Tr::tr("Emitted"), row.type},
         {Tr::tr("Subject"), row.subject},
         {Tr::tr("Time"), exactMomentText(row.eventTime, zone)},
         {Tr::tr("Published"), row.publishedAt ? exactMomentText(row.publishedAt, zone) : publishedText(row, zone)},
         {Tr::tr("Attempts"), attemptsText(row)}});
}

/// For an event the change that it caused, and for a change its event.
const TimelineEntry* counterpartOf(const TimelineEntry& entry, const Timeline& timeline) {
    if (entry.eventId.isEmpty()) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(timeline.entries, [&](const TimelineEntry& other) {
        return other.eventId == entry.eventId && other.event.has_value() != entry.event.has_value();
    });
    return found == timeline.entries.end() ? nullptr : &*found;
}

} // namespace

EntryDetails::EntryDetails(Workspace& workspace, QWidget* parent)
    : QTabWidget(parent), m_workspace(&workspace),
      m_meaning(named(new SheetView(10), "entryMeaning", tr("What it means"))),
      m_payload(named(new PayloadView, "eventPayload", tr("The event's payload"))),
      m_payloadPane(new StatePane(m_payload)), m_outbox(named(new PayloadView, "outboxRow", tr("The outbox row"))) {
    named(this, "entryDetails", tr("The selected entry"));
    tabBar()->setAccessibleName(accessibleName());
    setDocumentMode(true);
    m_meaning->viewport()->setBackgroundRole(QPalette::Base);
    addTab(m_meaning, tr("Details"));
    for (const auto& [view, title] :
         {std::pair<QWidget*, QString>{m_payloadPane, tr("Payload")}, {m_outbox, tr("Outbox row")}}) {
        view->setContentsMargins(6, 6, 6, 6);
        addTab(view, title);
    }
    connect(&workspace, &Workspace::zoneChanged, this, &EntryDetails::rebuild);
    connect(this, &QTabWidget::currentChanged, this, &EntryDetails::showPayload);
    connect(m_payloadPane, &StatePane::retryRequested, this, &EntryDetails::showPayload);
    m_payloadPane->follow(m_job);
    rebuild();
}

void EntryDetails::setEntry(Report report, const TimelineEntry* entry) {
    if (report != m_report) {
        items::discard(std::exchange(m_report, std::move(report)));
    }
    m_entry = entry;
    rebuild();
}

void EntryDetails::rebuild() {
    auto* sheet = new Sheet;
    const TimelineEntry* counterpart = m_entry ? counterpartOf(*m_entry, m_report->timeline) : nullptr;
    if (m_entry) {
        const Rules& rules = m_report->timeline.rules;
        const Zone zone = m_workspace->zone();
        const QString explanation = entryExplanation(*m_entry, rules, zone);
        sheet->addHeading(entrySummary(*m_entry, rules, zone), 1.1);
        sheet->addNote(m_entry->tone, explanation.isEmpty() ? sentenceCase(entryStatusText(*m_entry)) : explanation);
        addWays(*sheet, counterpart);
        sheet->addFacts(facts());
        if (const TimelineEntry* changed = m_entry->change ? m_entry : counterpart; changed && changed->change) {
            addChange(*sheet, *changed->change);
        }
        if (m_entry->outbox) {
            addOutboxFacts(*sheet, *m_entry->outbox, zone);
        }
    } else {
        sheet->addAside(tr("Select a line of the timeline to see what it means."));
    }
    m_meaning->setSheet(sheet);

    m_withEvent = m_entry && m_entry->event ? m_entry : counterpart;
    const bool hasPayload =
        m_withEvent && m_withEvent->event && (m_withEvent->webhook || !m_withEvent->event->payload.isEmpty());
    const bool hasOutboxRow = m_entry && m_entry->outbox;
    for (const auto& [view, filled] :
         {std::pair<QWidget*, bool>{m_payloadPane, hasPayload}, {m_outbox, hasOutboxRow}}) {
        if (!filled && currentWidget() == view) {
            setCurrentWidget(m_meaning);
        }
        setTabEnabled(indexOf(view), filled);
    }
    m_outbox->setPayload(hasOutboxRow ? outboxRowJson(*m_entry->outbox) : QJsonObject());
    showPayload();
    setTabVisible(indexOf(m_outbox), m_report && m_report->timeline.rules.vocabulary.hasOutbox);
}

void EntryDetails::showPayload() {
    m_job.drop();
    if (currentWidget() != m_payloadPane || !m_withEvent || !m_withEvent->event) {
        return;
    }
    const auto present = [this](const WebhookRow& row) {
        m_payload->setPayload(row.event.payload);
        if (row.payloadProblem == PayloadProblem::None) {
            m_payloadPane->showContent();
        } else {
            m_payloadPane->showEmpty({}, payloadProblemText(row.payloadProblem));
        }
    };
    if (!m_withEvent->webhook) {
        present({*m_withEvent->event});
        return;
    }
    m_payload->setPayload(QJsonObject());
    m_payloadPane->showReloading({});
    m_job.start(
        m_workspace->session(),
        [id = m_withEvent->eventId](workflows::Context& context) { return workflows::readWholeEvent(context, id); },
        present, [this](const Failure& failure) { m_payloadPane->showFailure(failure); });
}

void EntryDetails::addWays(Sheet& sheet, const TimelineEntry* counterpart) {
    auto* ways = new QWidget;
    auto* row = new QHBoxLayout(ways);
    row->setContentsMargins({});
    const bool mayResend = !whyCannotAct(m_report->installation, Role::Engineer);
    if (m_entry->event && m_entry->tone == Tone::Problem && mayResend) {
        row->addWidget(new LinkButton("resendEntry", tr("Resend…"), [this] { emit resendChosen(m_entry->eventId); }));
    }
    if (counterpart) {
        row->addWidget(new LinkButton("counterpart", counterpart->event ? tr("Show its event") : tr("Show its change"),
                                      [this, key = counterpart->key] { emit entryChosen(key); }));
    }
    if (const QString id = stripeIdOf(*m_entry); !dashboardLink(id, m_report->dashboard).isEmpty()) {
        row->addWidget(stripeLink(tr("Open in Stripe"), id, m_report->dashboard));
    }
    const bool none = row->count() == 0;
    row->addStretch(1);
    sheet.add(ways);
    ways->setHidden(none);
}

void EntryDetails::addChange(Sheet& sheet, const EntitlementChange& change) const {
    sheet.addHeading(tr("The site's record"));
    sheet.addFields(describeFields(change.before, change.after, m_report->facts.rules.catalogue, m_workspace->zone()));
    sheet.addFacts({{tr("Reason code"), change.reasonCode},
                    {tr("Handler"), change.handler},
                    {tr("Marker"), exactMomentText(change.marker, m_workspace->zone())}});
}

Sheet::Facts EntryDetails::facts() const {
    const TimelineEntry& entry = *m_entry;
    const auto when = [this](MaybeInstant instant) { return exactMomentText(instant, m_workspace->zone()); };
    Sheet::Facts facts{{tr("Happened"), when(entry.event ? entry.event->created : entry.at)}};
    if (entry.event) {
        const QString unseen = hasFullLog(m_report->timeline.rules.vocabulary) ? tr("not so far") : QString();
        facts += Sheet::Facts{{tr("Arrived"), entry.webhook ? when(entry.webhook->receivedAt) : unseen},
                              {tr("Lost to marker"), when(entry.lostToMarker)},
                              {tr("Event"), entry.eventId},
                              {tr("Type"), entry.event->type},
                              {tr("About"), entry.event->objectId},
                              {tr("API version"), entry.event->apiVersion}};
    } else {
        facts += Sheet::Facts{{tr("Event"), entry.eventId}, {tr("About"), entry.related.join(' ')}};
    }
    if (entry.webhook && entry.webhook->outcome == Outcome::Ignored) {
        facts.append({tr("Ignored as"), statusText(entry.webhook->reason)});
    }
    if (entry.touch) {
        facts += Sheet::Facts{{tr("By"), entry.touch->actor}, {tr("Reason"), entry.touch->reason}};
    }
    if (entry.action) {
        facts += Sheet::Facts{{tr("By"), entry.action->actor},
                              {tr("Reason"), entry.action->reason},
                              {tr("Result"), entryStatusText(entry)}};
    }
    return facts;
}

} // namespace readerdesk::ui
