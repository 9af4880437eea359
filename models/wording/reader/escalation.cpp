#include "models/wording/reader/escalation.h"

#include "models/wording/reader/masking.h"
#include "models/wording/reader/verdict_text.h"
#include "models/wording/repair/repair_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/timeline/entry_text.h"

#include <QMap>
#include <QRegularExpression>

namespace readerdesk {
namespace {

constexpr Voice escalationVoice{Zone::Utc};

/// Writes Markdown in which every text stays text.
class EscalationWriter {
public:
    void heading(const QString& marks, const QString& text) { m_blocks << marks + ' ' + escaped(text); }

    void paragraph(const QString& text) {
        if (!text.isEmpty()) {
            m_blocks << escaped(text);
        }
    }

    void list(const QString& title, const QStringList& texts) {
        if (texts.isEmpty()) {
            return;
        }
        QStringList lines;
        for (const QString& text : texts) {
            lines << "- " + escaped(text);
        }
        if (!title.isEmpty()) {
            heading("##", title);
        }
        m_blocks << lines.join('\n');
    }

    void table(const QString& title, const QStringList& columns, const QList<QStringList>& rows) {
        if (rows.isEmpty()) {
            return;
        }
        QStringList lines{tableRow(columns), '|' + QString(" --- |").repeated(columns.size())};
        for (const QStringList& cells : rows) {
            lines << tableRow(cells);
        }
        heading("##", title);
        m_blocks << lines.join('\n');
    }

    QString text() const { return m_blocks.join("\n\n") + '\n'; }

private:
    static QString escaped(const QString& text) {
        static const QRegularExpression markup(R"(([\\`*<>\[\]|&]))");
        return text.simplified().replace(markup, "\\\\1");
    }

    static QString tableRow(const QStringList& cells) {
        QString line = "|";
        for (const QString& cell : cells) {
            line += ' ' + escaped(cell) + " |";
        }
        return line;
    }

    QStringList m_blocks;
};

QStringList escalationFacts(const ReaderFacts& facts, const Verdict& verdict, const QString& environment) {
    const auto yesOrNo = [](std::optional<bool> answer) {
        return !answer ? Tr::tr("not verified") : *answer ? Tr::tr("yes") : Tr::tr("no");
    };
    const auto listed = [](QStringList ids) {
        std::ranges::transform(ids, ids.begin(), maskedCode);
        return ids.isEmpty() ? Tr::tr("none") : ids.join(", ");
    };
    return {
        Tr::tr("Reader: %1").arg(facts.stored.reader.id.text()),
        Tr::tr("Stripe customers: %1").arg(listed(facts.stored.ownCustomers())),
        Tr::tr("Has access: %1. Should have: %2").arg(yesOrNo(verdict.hasAccess), yesOrNo(verdict.shouldHaveAccess)),
        Tr::tr("Cause: %1 (%2). Next step: %3")
            .arg(labelOf(verdict.cause), codeOf(verdict.cause), codeOf(verdict.nextStep)),
        Tr::tr("Evidence: %1").arg(listed(verdict.evidence)),
        Tr::tr("Seen: %1, %2").arg(isoText(facts.rules.now), environment)};
}

QList<QStringList> escalationSubscriptions(const ReaderFacts& facts) {
    const Catalogue& catalogue = facts.rules.catalogue;
    const auto stateText = [](const QString& plan, const QString& status, MaybeInstant end) {
        const QString text = Tr::tr("%1, %2").arg(plan, maskedCode(status));
        return end ? Tr::tr("%1 until %2").arg(text, isoText(*end)) : text;
    };
    const QString absent = Tr::tr("none");
    const QStringList blank{{}, absent, facts.stripe ? absent : Tr::tr("not verified")};
    QMap<QString, QStringList> rows;
    for (const SubscriptionRow& row : facts.stored.rows) {
        rows[row.stripeId] = {maskedCode(row.stripeId),
                              stateText(planText(catalogue, row.state.planId), row.state.status, row.state.period.end),
                              blank.last()};
    }
    for (const StripeSubscription& each : facts.sides().subscriptions) {
        rows[each.id] = {each.id, rows.value(each.id, blank).at(1),
                         stateText(planText(catalogue, each), each.status, catalogue.periodOf(each).end)};
    }
    return rows.values();
}

/// The latest entries, and older ones that are evidence.
QList<const TimelineEntry*> escalationEntries(const Timeline& timeline, const Verdict& verdict) {
    constexpr qsizetype latest = 20;
    QList<const TimelineEntry*> chosen;
    qsizetype left = timeline.entries.size();
    for (const TimelineEntry& entry : timeline.entries) {
        if (left-- <= latest || verdict.evidence.contains(entry.key)) {
            chosen.append(&entry);
        }
    }
    return chosen;
}

/// Made anew from what entrySummary() and standingText() need, so that a field added later stays out.
TimelineEntry maskedEntry(const TimelineEntry& entry) {
    TimelineEntry masked{.kind = entry.kind,
                         .at = entry.at,
                         .status = entry.status,
                         .eventId = maskedCode(entry.eventId),
                         .late = entry.late,
                         .outOfOrder = entry.outOfOrder,
                         .lostToMarker = entry.lostToMarker,
                         .lapsedPlanId = entry.lapsedPlanId};
    if (entry.event) {
        masked.event = maskedEvent(*entry.event);
    } else if (const auto& change = entry.change) {
        masked.change = {.reasonCode = change->reasonCode, .before = change->before, .after = change->after};
        masked.change->after["status"] = maskedCode(change->after["status"].toString());
    } else if (const auto& touch = entry.touch) {
        masked.touch = {
            .inRun = touch->inRun, .actor = Tr::tr("staff"), .changed = touch->changed, .held = touch->held};
    } else if (const auto& action = entry.action) {
        masked.action = {.kind = Stored<ActionKind>(maskedCode(action->kind.code())),
                         .subject = maskedCode(action->subject),
                         .result = Stored<ActionResult>(maskedCode(action->result.code())),
                         .details = {{"ended", action->details["ended"].toBool()}}};
    }
    return masked;
}

QStringList escalationRemarks(const ReaderFacts& facts, const Verdict& verdict) {
    QStringList remarks;
    for (const Flag& flag : verdict.flags) {
        // What a person gave as their reason could be anything.
        remarks << Tr::tr("%1: %2").arg(labelOf(flag.kind), flag.since ? Tr::tr("since %1").arg(isoText(*flag.since))
                                                                       : flagText(flag, escalationVoice));
    }
    if (!facts.stripe) {
        remarks << Tr::tr("Stripe was not read, so this is only what the database knows.");
    } else if (!facts.stripe->gaps.isEmpty() || facts.stripe->eventSearchCut) {
        remarks << Tr::tr("Not everything could be read at Stripe.");
    }
    if (facts.stored.historyCut) {
        remarks << Tr::tr("Only this reader's newest events were read.");
    }
    if (facts.stored.ledgerHidden) {
        remarks << Tr::tr("This login may not read earlier repairs and links.");
    }
    return remarks;
}

QStringList escalationRepairs(const Comparison& comparison, const Catalogue& catalogue) {
    QStringList repairs;
    for (const Change& change : comparison.changes) {
        repairs << Tr::tr("%1: %2 (%3, %4)")
                       .arg(change.subscriptionId, changeText(change, catalogue, Zone::Utc), codeOf(change.kind),
                            change.reasonCode);
    }
    for (Hold hold : comparison.held) {
        hold.about = maskedError(hold.about);
        repairs << Tr::tr("Held as %1: %2").arg(codeOf(hold.reason()), holdText(hold, escalationVoice));
    }
    return repairs;
}

/// An ignore reason that the profile lists is one of our codes.
QString recordedReasonText(const WebhookRow& row, const Vocabulary& vocabulary) {
    return vocabulary.ignoreReasons.contains(row.reason) ? row.reason : maskedError(row.reason);
}

} // namespace

QString escalationSummary(const ReaderFacts& facts, const Verdict& verdict, const Timeline& timeline,
                          const QString& environment) {
    EscalationWriter out;
    // Not the explanation or the caveats, which quote errors.
    const VerdictText text = verdictText(verdict, facts, escalationVoice);
    out.heading("#", text.headline);
    out.paragraph(text.advice);
    out.list({}, escalationFacts(facts, verdict, environment));
    out.list(Tr::tr("Also worth knowing"), escalationRemarks(facts, verdict));
    out.table(Tr::tr("Subscriptions"), {Tr::tr("Subscription"), Tr::tr("The site"), Tr::tr("Stripe")},
              escalationSubscriptions(facts));
    out.list(Tr::tr("What a reconciliation would do"), escalationRepairs(verdict.comparison, facts.rules.catalogue));

    QList<QStringList> lines;
    QStringList errors;
    for (const TimelineEntry* entry : escalationEntries(timeline, verdict)) {
        const TimelineEntry masked = maskedEntry(*entry);
        lines.append(
            {isoText(masked.at), entrySummary(masked, facts.rules, Zone::Utc), standingText(masked), masked.eventId});
        if (entry->webhook && entry->tone == Tone::Problem && !entry->webhook->reason.isEmpty()) {
            errors << Tr::tr("%1: %2").arg(masked.eventId, recordedReasonText(*entry->webhook, facts.rules.vocabulary));
        }
    }
    out.list(Tr::tr("What the site recorded"), errors);
    out.table(lines.size() < timeline.entries.size()
                  ? Tr::tr("Timeline (%1 of %2 entries)").arg(lines.size()).arg(timeline.entries.size())
                  : Tr::tr("Timeline"),
              {Tr::tr("When"), Tr::tr("What happened"), Tr::tr("Status"), Tr::tr("Event")}, lines);
    return out.text();
}

} // namespace readerdesk
