#include "models/items/run_tables.h"

#include "models/domain/repair/repair_json.h"
#include "models/wording/phrases.h"
#include "models/wording/repair/repair_text.h"
#include "models/wording/runs/run_text.h"

namespace readerdesk::items {
namespace {

template <typename T>
Column<T> readerNameColumn() {
    return {.key = "reader",
            .title = Tr::tr("Reader"),
            .text = [](const T& each) { return each.reader.name(); },
            .width = 27};
}

template <typename T>
Column<T> subscriptionIdColumn(std::function<QString(const T&)> read = &T::subscriptionId) {
    return {.key = "subscription", .title = Tr::tr("Subscription"), .text = std::move(read), .width = 26};
}

/// Shows a code in words, and exports the code.
template <typename T>
Column<T> findingColumn(const QString& key, const QString& title, const std::function<QString(const T&)>& code) {
    return {.key = key,
            .title = title,
            .text = [code](const T& each) { return findingText(code(each)); },
            .value = [code](const T& each) { return textOrNull(code(each)); },
            .width = 21};
}

/// A run that has not ended has no totals, which is not the same as zero.
Column<RunRecord> runTotalColumn(const QString& key, const QString& title, qint64 RunRecord::* total) {
    return {.key = key,
            .title = title,
            .text = [total](const RunRecord& run) { return run.finishedAt ? numberText(run.*total) : QString(); },
            .number = total,
            .value = [total](const RunRecord& run) { return run.finishedAt ? QJsonValue(run.*total) : QJsonValue(); },
            .width = 6};
}

QString heldStateText(const HeldItem& item) {
    if (item.mended) {
        return Tr::tr("Fixed");
    }
    if (item.exemptUntil) {
        return Tr::tr("Exempt");
    }
    return item.acknowledgement ? Tr::tr("Acknowledged") : Tr::tr("Waiting");
}

QJsonValue heldStateCode(const HeldItem& item) {
    if (item.mended) {
        return "fixed";
    }
    if (item.exemptUntil) {
        return "exempt";
    }
    return item.acknowledgement ? "acknowledged" : "waiting";
}

} // namespace

QList<Column<RunRecord>> runColumns() {
    return {{.key = "started_at", .title = Tr::tr("Began"), .time = &RunRecord::startedAt},
            {.key = "scope",
             .title = Tr::tr("Over"),
             .text = [](const RunRecord& run) { return labelOf(run.scope); },
             .value = [](const RunRecord& run) { return codeOf(run.scope); },
             .width = 14},
            {.key = "state",
             .title = Tr::tr("State"),
             .text = [](const RunRecord& run) { return labelOf(run.state); },
             .tone = runTone,
             .value = [](const RunRecord& run) { return codeOf(run.state); },
             .width = 13},
            {.key = "changed",
             .title = Tr::tr("Changed"),
             .text = [](const RunRecord& run) { return numberText(run.changed); },
             .number = &RunRecord::changed,
             .value = [](const RunRecord& run) { return run.changed; },
             .width = 6},
            runTotalColumn("held", Tr::tr("Held"), &RunRecord::held),
            runTotalColumn("checked", Tr::tr("Checked"), &RunRecord::checked),
            runTotalColumn("skipped", Tr::tr("Skipped"), &RunRecord::skipped),
            runTotalColumn("stripe_requests", Tr::tr("Stripe requests"), &RunRecord::requests),
            {.key = "actor", .title = Tr::tr("Login"), .text = &RunRecord::actor, .width = 14},
            {.key = "reason", .title = Tr::tr("Reason"), .text = &RunRecord::reason, .width = 13},
            {.key = "message", .title = Tr::tr("Outcome"), .text = &RunRecord::message}};
}

QList<Column<Repair>> repairColumns(Zone zone) {
    return {findingColumn<Repair>("cause", Tr::tr("Cause"), [](const Repair& each) { return each.change.cause; }),
            readerNameColumn<Repair>(),
            {.key = "change",
             .title = Tr::tr("Change"),
             .text = [zone](const Repair& each) { return changeText(each.change, each.catalogue, zone); },
             .width = 38},
            subscriptionIdColumn<Repair>([](const Repair& each) { return each.change.subscriptionId; })};
}

QList<Column<HeldItem>> heldColumns() {
    return {{.key = "state",
             .title = Tr::tr("State"),
             .text = heldStateText,
             .tone =
                 [](const HeldItem& item) {
                     return item.mended ? Tone::Good : item.needsAttention() ? Tone::Warning : Tone::Neutral;
                 },
             .value = heldStateCode,
             .width = 15},
            readerNameColumn<HeldItem>(),
            findingColumn<HeldItem>("reason_code", Tr::tr("Held because"), &HeldItem::reasonCode),
            {.key = "change", .title = Tr::tr("Change held back"), .text = &HeldItem::change, .width = 20},
            {.key = "since", .title = Tr::tr("Held since"), .time = &HeldItem::since},
            subscriptionIdColumn<HeldItem>(),
            {.key = "message", .title = Tr::tr("Details"), .text = &HeldItem::message, .width = 8}};
}

QList<Column<Exemption>> exemptionColumns() {
    return {
        readerNameColumn<Exemption>(),
        subscriptionIdColumn<Exemption>(),
        {.key = "until", .title = Tr::tr("Exempt until"), .time = &Exemption::until},
        {.key = "actor",
         .title = Tr::tr("By"),
         .text = [](const Exemption& each) { return each.given.actor; },
         .width = 14},
        {.key = "reason", .title = Tr::tr("Reason"), .text = [](const Exemption& each) { return each.given.note; }}};
}

QList<Column<AffectedReader>> affectedColumns() {
    return {{.key = "state",
             .title = Tr::tr("State"),
             .text = [](const AffectedReader& each) { return labelOf(each.harm); },
             .number = [](const AffectedReader& each) { return static_cast<qint64>(each.harm); },
             .tone = &AffectedReader::tone,
             .value = [](const AffectedReader& each) { return codeOf(each.harm); },
             .width = 19},
            readerNameColumn<AffectedReader>(),
            findingColumn<AffectedReader>("cause", Tr::tr("Cause"), &AffectedReader::cause),
            {.key = "since", .title = Tr::tr("Since, or from"), .time = &AffectedReader::since},
            {.key = "plan", .title = Tr::tr("Plan"), .text = &AffectedReader::plan, .width = 16},
            subscriptionIdColumn<AffectedReader>(),
            {.key = "mended",
             .title = Tr::tr("Mended"),
             .text = [](const AffectedReader& each) { return each.mended ? Tr::tr("yes") : Tr::tr("no"); },
             .value = [](const AffectedReader& each) { return each.mended; },
             .width = 8}};
}

} // namespace readerdesk::items
