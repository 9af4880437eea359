#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/core/text.h"
#include "models/domain/repair/repair_json.h"
#include "models/domain/timeline/outbox_json.h"
#include "models/wording/reader/verdict_text.h"
#include "models/wording/timeline/entry_text.h"
#include "models/wording/times.h"
#include "models/workflows/reader/look_up.h"

namespace readerdesk::cli {
namespace {

/// A failure's message can run to pages. `--json` has all of it.
constexpr int longestExplanation = 300;

QJsonObject timelineEntryJson(const TimelineEntry& entry, const Rules& rules, Zone zone) {
    QJsonObject json{{"at", isoText(entry.at)},
                     {"kind", codeOf(entry.kind)},
                     {"summary", entrySummary(entry, rules, zone)},
                     {"explanation", entryExplanation(entry, rules, zone)},
                     {"problem", entry.isProblem()}};
    const auto add = [&](std::initializer_list<std::pair<const char*, QJsonValue>> fields) {
        for (const auto& [name, value] : fields) {
            json.insert(name, value);
        }
    };
    using Kind = TimelineEntry::Kind;
    if (entry.event) {
        add({{"event_id", entry.event->id}, {"type", entry.event->type}, {"status", codeOf(entry.status)}});
    }
    if ((entry.webhook || entry.change) && rules.vocabulary.hasOutbox) {
        add({{"outbox", entry.outbox ? outboxFieldsJson(*entry.outbox) : QJsonValue()}});
    }
    if (entry.kind == Kind::Webhook) {
        add({{"received_at", isoText(entry.webhook->receivedAt)},
             {"outcome", codeOf(entry.webhook->outcome)},
             {"reason", textOrNull(entry.webhook->reason)},
             {"late", entry.late},
             {"out_of_order", entry.outOfOrder},
             {"lost_to_marker", isoJson(entry.lostToMarker)}});
    } else if (const auto& change = entry.change) {
        add({{"subscription", textOrNull(change->subscriptionId)},
             {"reason_code", change->reasonCode},
             {"event_id", textOrNull(entry.eventId)},
             {"handler", change->handler},
             {"marker", isoJson(change->marker)},
             {"before", change->before ? *change->before : QJsonValue()},
             {"after", change->after}});
    } else if (const auto& touch = entry.touch) {
        add({{"actor", touch->actor},
             {"reason", touch->reason},
             {"in_run", touch->inRun},
             {"scheduled", touch->inRun},
             {"checked", touch->checked},
             {"changed", touch->changed},
             {"held", touch->held}});
    } else if (const auto& action = entry.action) {
        add({{"action", action->kind.code()},
             {"subject", action->subject},
             {"actor", action->actor},
             {"reason", action->reason},
             {"result", action->result.code()}});
    }
    return json;
}

Answer runTimeline(const Arguments& arguments, workflows::Context& context) {
    const workflows::ReaderReport report =
        workflows::verifyReader(context, workflows::openReader(context, arguments.query()), workflows::Depth::Timeline);
    const ReaderFacts& facts = report.facts;
    const Zone zone = arguments.has("utc") ? Zone::Utc : Zone::Local;

    QJsonArray entries;
    QList<QStringList> rows;
    QStringList problems;
    for (const TimelineEntry& entry : report.timeline.entries) {
        if (entry.isProblem() || !arguments.has("problems")) {
            const QJsonObject json = timelineEntryJson(entry, facts.rules, zone);
            entries.append(json);
            rows.append({momentText(entry.at, zone), entry.isProblem() ? "!" : "", standingText(entry),
                         json["summary"].toString(), entry.eventId});
            problems.append(entry.isProblem() ? json["explanation"].toString().simplified().left(longestExplanation)
                                              : QString());
        }
    }
    QStringList lines = columnsText(rows).split('\n');
    for (qsizetype index = 0; index < rows.size(); ++index) {
        lines[index] = (lines[index].trimmed() + "\n    " + problems[index]).trimmed();
    }
    QStringList notes =
        distinct(verdictText(report.verdict, facts, {}).caveats << blindSpotText(facts.rules.vocabulary));
    if (!facts.stripe) {
        notes.prepend(Tr::tr("This is only what the database knows. %1").arg(facts.unverifiedBecause));
    }
    if (facts.stored.lastFullRun) {
        notes.append(Tr::tr("The last complete reconciliation of everyone began on %1.")
                         .arg(momentText(*facts.stored.lastFullRun, zone)));
    }
    return {{{"reader", toJson(facts.stored.reader)},
             {"verified", facts.stripe.has_value()},
             {"last_full_run", isoJson(facts.stored.lastFullRun)},
             {"notes", QJsonArray::fromStringList(notes)},
             {"entries", entries}},
            (QStringList{readerLine(facts.stored.reader) + '\n',
                         rows.isEmpty() ? Tr::tr("Nothing is recorded.") : lines.join('\n')} +
             noteLines(notes))
                .join('\n')};
}

} // namespace

Command timelineCommand() {
    return {.name = "timeline",
            .operands = "QUERY",
            .summary = Tr::tr("List all that happened to a reader, oldest first"),
            .options = {{"problems", Tr::tr("Show only problems")}, {"utc", Tr::tr("Show times in UTC")}},
            .run = runTimeline};
}

} // namespace readerdesk::cli
