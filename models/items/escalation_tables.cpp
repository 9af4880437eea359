#include "models/items/escalation_tables.h"

#include "models/wording/desk/desk_text.h"
#include "models/wording/times.h"

namespace readerdesk::items {
namespace {

Column<EscalationLine> escalationText(const QString& key, const QString& title, int width,
                                      const std::function<QString(const Escalation&)>& read) {
    return {.key = key,
            .title = title,
            .text = [read](const EscalationLine& line) { return read(line.escalation).simplified(); },
            .width = width};
}

Column<EscalationLine> escalatedReader() {
    return escalationText("reader", Tr::tr("Reader"), 26, [](const Escalation& each) { return each.whom().name; });
}

Column<EscalationLine> escalatedBy() {
    return escalationText("actor", Tr::tr("Asked by"), 13, [](const Escalation& each) { return each.asked.actor; });
}

} // namespace

QList<Column<EscalationLine>> openEscalationColumns() {
    using Line = const EscalationLine&;
    return {escalatedReader(),
            {.key = "waited_seconds",
             .title = Tr::tr("Waiting"),
             .text = [](Line line) { return durationText(line.waited); },
             .number = [](Line line) { return qint64(line.waited / 1s); },
             .value = [](Line line) { return qint64(line.waited / 1s); },
             .width = 10},
            {.key = "state",
             .title = Tr::tr("Now"),
             .text = [](Line line) { return line.verdict ? labelOf(line.state()) : Tr::tr("Not checked yet"); },
             .tone = [](Line line) { return line.verdict ? toneOf(line.state()) : Tone::Neutral; },
             .value = [](Line line) { return codeOf(line.state()); },
             .width = 18},
            escalatedBy(),
            escalationText("reason", Tr::tr("Why"), 12, [](const Escalation& each) { return each.asked.reason; })};
}

QList<Column<EscalationLine>> closedEscalationColumns() {
    return {
        escalatedReader(),
        {.key = "closed_at",
         .title = Tr::tr("Closed"),
         .time = [](const EscalationLine& line) { return line.escalation.closing->at; }},
        escalatedBy(),
        escalationText("outcome", Tr::tr("Outcome"), 12, [](const Escalation& each) { return each.closing->reason; })};
}

} // namespace readerdesk::items
