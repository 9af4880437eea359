#include "app/cli/tables.h"
#include "models/items/health_table.h"
#include "models/items/table_export.h"
#include "models/wording/pipeline/health_text.h"
#include "models/workflows/pipeline/check_health.h"

#include <QJsonArray>

namespace readerdesk::cli {
namespace {

QJsonObject lastHourJson(const HealthFacts& facts) {
    const HourOfEvents hour = facts.lastHour.value_or(HourOfEvents());
    const auto ifListed = [&](qint64 count) { return facts.lastHour ? QJsonValue(count) : QJsonValue(); };
    return {{"provider_total", ifListed(hour.forUs() + hour.notSubscribed)},
            {"recorded", ifListed(hour.recorded)},
            {"missing", ifListed(hour.missing)},
            {"not_subscribed", ifListed(hour.notSubscribed)},
            {"in_flight", ifListed(hour.inFlight)},
            {"unlogged", ifListed(hour.unlogged)},
            {"arrivals", hasFullLog(facts.site) ? QJsonValue(facts.counts.arrivals) : QJsonValue()},
            {"no_effect", hasFullLog(facts.site) ? QJsonValue(facts.counts.noEffect) : ifListed(hour.lackingEffect)}};
}

QJsonValue lastDayJson(const HealthFacts& facts) {
    if (!appliesTo(CheckKind::Outcomes, facts)) {
        return {};
    }
    const OutcomeCounts& day = facts.counts.lastDay;
    const auto ifLogged = [&](qint64 count) { return hasFullLog(facts.site) ? QJsonValue(count) : QJsonValue(); };
    return QJsonObject{{"total", ifLogged(day.total())},
                       {"handled", ifLogged(day.handled)},
                       {"ignored", ifLogged(day.ignored)},
                       {"failed", day.failed},
                       {"unprocessed", day.unprocessed}};
}

QJsonValue pingJson(const std::optional<Ping>& ping) {
    if (!ping) {
        return {};
    }
    return QJsonObject{
        {"event_id", ping->eventId}, {"received_at", isoText(ping->receivedAt)}, {"outcome", codeOf(ping->outcome)}};
}

QJsonValue offsetJson(std::optional<Duration> offset) {
    return offset ? QJsonValue(qint64(*offset / 1s)) : QJsonValue();
}

QJsonArray unplannedPricesJson(const PriceSurvey& survey) {
    QJsonArray prices;
    for (const UnplannedPrice& price : survey.paid() + survey.unsold() + survey.uncounted()) {
        prices.append(QJsonObject{{"price", price.id},
                                  {"subscriptions", price.counted ? QJsonValue(price.unserved) : QJsonValue()},
                                  {"at_least", price.more}});
    }
    return prices;
}

QJsonObject healthJson(const Health& health, const HealthText& text, const items::Table& checks) {
    const HealthFacts& facts = health.facts;
    return {
        {"state", codeOf(health.state)},
        {"summary", text.title},
        {"evidence", text.evidence},
        {"inference", text.inference.isEmpty() ? QJsonValue() : text.inference},
        {"checks", items::toJson(checks)},
        {"steps", QJsonArray::fromStringList(text.steps)},
        {"probe_status", facts.probe && facts.probe->status != 0 ? facts.probe->status : QJsonValue()},
        {"last_hour", lastHourJson(facts)},
        {"last_24_hours", lastDayJson(facts)},
        {"null_periods", appliesTo(CheckKind::Periods, facts) ? QJsonValue(facts.counts.nullPeriods) : QJsonValue()},
        {"last_ping", pingJson(facts.lastPing)},
        {"clock_skew_seconds",
         QJsonObject{{"endpoint", offsetJson(facts.clocks.endpoint)}, {"database", offsetJson(facts.clocks.database)}}},
        {"prices_without_plan", unplannedPricesJson(facts.prices)}};
}

QString healthLines(const HealthText& text, const items::Table& checks) {
    QStringList lines = {text.title + '.', Tr::tr("Seen: %1").arg(text.evidence)};
    if (!text.inference.isEmpty()) {
        lines.append(Tr::tr("Inferred: %1").arg(text.inference));
    }
    lines << QString() << tableText(checks, {"result", "name", "detail"}, checks.order.size());
    if (!text.steps.isEmpty()) {
        lines << QString() << Tr::tr("What to do, in order:");
    }
    for (qsizetype step = 0; step < text.steps.size(); ++step) {
        lines.append("  " + QString::number(step + 1) + ". " + text.steps[step]);
    }
    return lines.join('\n');
}

Answer reportHealth(const Arguments& arguments, workflows::Context& context) {
    const Health health = workflows::checkHealth(context);
    const HealthText text = describeHealth(health, Zone::Local);
    const items::Table checks = items::tableOf(items::healthCheckColumns(), checkLines(health, Zone::Local));
    exportIfAsked(arguments, "export", checks);
    return {healthJson(health, text, checks), healthLines(text, checks), health.needsAttention() ? needsAttention : 0};
}

Answer reportHealthAfterPing(const Arguments& arguments, workflows::Context& context) {
    const std::chrono::seconds patience(arguments.number("wait-for-ping", 0, 1, 3600));
    const std::optional<Ping> ping = workflows::awaitPing(context, workflows::lastPing(context), patience);
    Answer answer = reportHealth(arguments, context);
    answer.json["awaited_ping"] = pingJson(ping);
    answer.text.prepend(pingWatchText(ping, patience, Zone::Local) + "\n\n");
    if (!ping || !ping->wentThrough()) {
        answer.status = needsAttention;
    }
    return answer;
}

} // namespace

Command healthCommand() {
    return {.name = "health",
            .summary = Tr::tr("Check that Stripe delivers, and that the site accepts and acts"),
            .options = {{"wait-for-ping", Tr::tr("First wait up to this long for a new ping to arrive"), "SECONDS"},
                        exportOption("export", Tr::tr("the checks"))},
            .run =
                [](const Arguments& arguments, workflows::Context& context) {
                    return arguments.has("wait-for-ping") ? reportHealthAfterPing(arguments, context)
                                                          : reportHealth(arguments, context);
                },
            .saysWhatIsUnreadable = true};
}

} // namespace readerdesk::cli
