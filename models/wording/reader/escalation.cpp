#include "models/wording/reader/escalation.h"

#include "models/wording/reader/masking.h"
#include "models/wording/reader/verdict_text.h"
#include "models/wording/repair/repair_text.h"

namespace readerdesk {
namespace {

/// Writes Markdown in which every text is masked, and stays text.
class EscalationWriter {
public:
    explicit EscalationWriter(const ReaderFacts& facts) : m_mask(facts) {}

    void heading(const QString& marks, const QString& text) { m_blocks << marks + ' ' + safe(text); }

    void paragraph(const QString& text) {
        if (!text.isEmpty()) {
            m_blocks << safe(text);
        }
    }

    void list(const QString& title, const QStringList& texts) {
        if (texts.isEmpty()) {
            return;
        }
        QStringList lines;
        for (const QString& text : texts) {
            lines << "- " + safe(text);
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
    QString safe(const QString& text) const {
        static const QRegularExpression markup(R"(([\\`*<>\[\]|&]))");
        constexpr qsizetype longest = 1200;
        // Cut after masking, because half an address is no longer recognised.
        QString masked = m_mask(text.left(longest * 20)).simplified();
        if (masked.size() > longest) {
            masked = masked.left(longest) + u'…';
        }
        return masked.replace(markup, "\\\\1");
    }

    QString tableRow(const QStringList& cells) const {
        QString line = "|";
        for (const QString& cell : cells) {
            line += ' ' + safe(cell) + " |";
        }
        return line;
    }

    Mask m_mask;
    QStringList m_blocks;
};

QStringList escalationFacts(const ReaderFacts& facts, const Verdict& verdict, const QString& environment) {
    const auto yesOrNo = [](std::optional<bool> answer) {
        return !answer ? Tr::tr("not verified") : *answer ? Tr::tr("yes") : Tr::tr("no");
    };
    const auto listed = [](const QStringList& ids) { return ids.isEmpty() ? Tr::tr("none") : ids.join(", "); };
    return {
        Tr::tr("Reader: %1").arg(facts.stored.reader.id.text()),
        Tr::tr("Stripe customers: %1").arg(listed(facts.stored.ownCustomers())),
        Tr::tr("Has access: %1. Should have: %2").arg(yesOrNo(verdict.hasAccess), yesOrNo(verdict.shouldHaveAccess)),
        Tr::tr("Cause: %1. Next step: %2").arg(codeOf(verdict.cause), codeOf(verdict.nextStep)),
        Tr::tr("Evidence: %1").arg(listed(verdict.evidence)),
        Tr::tr("Seen: %1, %2").arg(isoText(facts.rules.now), environment)};
}

QList<QStringList> escalationSubscriptions(const ReaderFacts& facts) {
    const Catalogue& catalogue = facts.rules.catalogue;
    const auto stateText = [](const QString& plan, const QString& status, MaybeInstant end) {
        const QString text = Tr::tr("%1, %2").arg(plan, status);
        return end ? Tr::tr("%1 until %2").arg(text, isoText(*end)) : text;
    };
    const QString absent = Tr::tr("none");
    const QStringList blank{{}, absent, facts.stripe ? absent : Tr::tr("not verified")};
    QMap<QString, QStringList> rows;
    for (const SubscriptionRow& row : facts.stored.rows) {
        rows[row.stripeId] = {row.stripeId,
                              stateText(catalogue.planName(row.state.planId), row.state.status, row.state.period.end),
                              blank.last()};
    }
    for (const StripeSubscription& each : facts.sides().subscriptions) {
        rows[each.id] = {each.id, rows.value(each.id, blank).at(1),
                         stateText(catalogue.planName(each), each.status, catalogue.periodOf(each).end)};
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

} // namespace

QString escalationSummary(const ReaderFacts& facts, const Verdict& verdict, const Timeline& timeline,
                          const QString& environment) {
    EscalationWriter out(facts);
    const Voice voice{Zone::Utc};
    const VerdictText text = verdictText(verdict, facts, voice);
    out.heading("#", text.headline);
    out.paragraph(text.explanation);
    out.paragraph(text.advice);
    out.list({}, escalationFacts(facts, verdict, environment));

    QStringList remarks;
    for (const Flag& flag : verdict.flags) {
        remarks << Tr::tr("%1: %2").arg(labelOf(flag.kind), flagText(flag, voice));
    }
    out.list(Tr::tr("Also worth knowing"), remarks + text.caveats);
    out.table(Tr::tr("Subscriptions"), {Tr::tr("Subscription"), Tr::tr("Billing"), Tr::tr("Stripe")},
              escalationSubscriptions(facts));

    QStringList repairs;
    for (const Change& change : verdict.comparison.changes) {
        repairs << Tr::tr("%1: %2 (%3, %4)")
                       .arg(change.subscriptionId, changeText(change, facts.rules.catalogue, voice.zone),
                            codeOf(change.kind), change.reasonCode);
    }
    for (const Hold& hold : verdict.comparison.held) {
        repairs << Tr::tr("Held as %1: %2").arg(codeOf(hold.reason()), holdText(hold, voice));
    }
    out.list(Tr::tr("What a reconciliation would do"), repairs);

    QList<QStringList> lines;
    QStringList errors;
    for (const TimelineEntry* entry : escalationEntries(timeline, verdict)) {
        lines.append({isoText(entry->at), entry->summary, standingText(*entry), entry->eventId});
        if (entry->webhook && entry->tone == Tone::Problem && !entry->webhook->reason.isEmpty()) {
            errors << Tr::tr("%1: %2").arg(entry->eventId, entry->webhook->reason);
        }
    }
    out.list(Tr::tr("What billing recorded"), errors);
    out.table(lines.size() < timeline.entries.size()
                  ? Tr::tr("Timeline (%1 of %2 entries)").arg(lines.size()).arg(timeline.entries.size())
                  : Tr::tr("Timeline"),
              {Tr::tr("When"), Tr::tr("What happened"), Tr::tr("Status"), Tr::tr("Event")}, lines);
    return out.text();
}

} // namespace readerdesk
