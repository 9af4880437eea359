#include "app/sandbox/stripe/filters.h"

#include "app/sandbox/stripe/refusal.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace readerdesk::sandbox {
namespace {

using ObjectTest = std::function<bool(const QJsonObject&)>;

void refuseUnknownParameters(const QString& kind, const HttpRequest& request) {
    static const QStringList everywhere{"limit", "starting_after", "ending_before", "expand"};
    static const QHash<QString, QStringList> known{
        {"customer", {"created", "email"}},
        {"subscription",
         {"created", "customer", "status", "price", "test_clock", "current_period_start", "current_period_end"}},
        {"subscription_item", {"subscription"}},
        {"invoice", {"created", "customer", "subscription", "status"}},
        {"charge", {"created", "customer", "payment_intent"}},
        {"payment_intent", {"created", "customer"}},
        {"dispute", {"created", "charge", "payment_intent"}},
        {"refund", {"created", "charge", "payment_intent"}},
        {"price", {"type", "product"}},
        {"payment_method", {"customer"}},
        {"subscription_schedule", {"customer"}},
        {"event", {"created", "type", "types", "delivery_success"}},
    };
    for (const auto& [key, value] : request.parameters) {
        const QString name = key.section('[', 0, 0);
        if (!everywhere.contains(name) && !known[kind].contains(name)) {
            throw Refusal(400, "Received unknown parameter: " + name, "parameter_unknown", name);
        }
    }
}

/// The inclusive range that `field`, `field[gt]` and the rest ask for.
std::pair<qint64, qint64> requestedRange(const HttpRequest& request, const QString& field) {
    qint64 from = std::numeric_limits<qint64>::min();
    qint64 to = std::numeric_limits<qint64>::max();
    for (const auto& [key, value] : request.parameters) {
        if (key.section('[', 0, 0) != field) {
            continue;
        }
        bool isNumber = false;
        const qint64 bound = value.toLongLong(&isNumber);
        const QString comparison = key.mid(field.size());
        if (!isNumber || !QStringList{"", "[gt]", "[gte]", "[lt]", "[lte]"}.contains(comparison)) {
            throw Refusal(400, "Invalid integer: " + value, "parameter_invalid_integer", key);
        }
        if (!comparison.startsWith("[lt")) {
            from = std::max(from, bound + (comparison == "[gt]" ? 1 : 0));
        }
        if (!comparison.startsWith("[gt")) {
            to = std::min(to, bound - (comparison == "[lt]" ? 1 : 0));
        }
    }
    return {from, to};
}

ObjectTest fieldAmong(const QString& field, const QStringList& values) {
    return [=](const QJsonObject& object) { return values.contains(object[field].toString()); };
}

QList<ObjectTest> subscriptionTests(const HttpRequest& request) {
    QList<ObjectTest> tests;
    const QString status = request.parameter("status");
    if (status.isEmpty()) {
        tests << std::not_fn(fieldAmong("status", {"canceled"}));
    } else if (status != "all") {
        tests << fieldAmong("status",
                            status == "ended" ? QStringList{"canceled", "incomplete_expired"} : QStringList{status});
    }
    for (const char* field : {"current_period_start", "current_period_end"}) {
        tests << [field, range = requestedRange(request, field)](const QJsonObject& object) {
            const qint64 time = object[QLatin1String(field)].toInteger();
            return range.first <= time && time <= range.second;
        };
    }
    if (!request.has("customer")) {
        tests << fieldAmong("test_clock", {request.parameter("test_clock")});
    }
    if (request.has("price")) {
        tests << [price = request.parameter("price")](const QJsonObject& object) {
            const QJsonArray items = object["items"]["data"].toArray();
            return std::any_of(items.begin(), items.end(),
                               [&](const QJsonValue& item) { return item["price"]["id"] == price; });
        };
    }
    return tests;
}

QList<ObjectTest> eventTests(const HttpRequest& request) {
    QList<ObjectTest> tests;
    const QStringList types = request.array("types");
    if (types.size() > 20 || (!types.isEmpty() && request.has("type"))) {
        throw Refusal(400, "Pass either type, or types with at most 20 entries.", {}, "types");
    }
    if (!types.isEmpty()) {
        tests << fieldAmong("type", types);
    }
    if (request.parameter("type").contains('*')) {
        tests << [pattern = QRegularExpression::fromWildcard(request.parameter("type"), Qt::CaseSensitive)](
                     const QJsonObject& event) { return pattern.match(event["type"].toString()).hasMatch(); };
    }
    if (request.has("delivery_success")) {
        tests << [wanted = request.parameter("delivery_success") == "true"](const QJsonObject& event) {
            return (event["pending_webhooks"].toInt() == 0) == wanted;
        };
    }
    return tests;
}

/// Stripe's search ignores case and matches whole words, so it also finds a longer address that holds the one asked.
ObjectTest searchClause(const QRegularExpressionMatch& clause) {
    static const QRegularExpression escape(R"(\\(.))");
    const QString wanted = QRegularExpression::escape(clause.captured("text").replace(escape, "\\1"));
    const QRegularExpression words(clause.captured("how") == "~" ? wanted
                                                                 : "(?<![[:alnum:]])" + wanted + "(?![[:alnum:]])",
                                   QRegularExpression::CaseInsensitiveOption);
    const QStringList path = clause.hasCaptured("key") ? QStringList{"metadata", clause.captured("key")}
                                                       : clause.captured("field").split('.');
    return [words, path](const QJsonObject& object) {
        QJsonValue value = object;
        for (const QString& step : path) {
            value = value[step];
        }
        return words.match(value.toString()).hasMatch();
    };
}

ObjectTest joinedTests(const QList<ObjectTest>& tests, bool anyOf = false) {
    return [=](const QJsonObject& object) {
        const auto passes = [&](const ObjectTest& test) { return test(object); };
        return !object["deleted"].toBool() &&
               (anyOf ? std::ranges::any_of(tests, passes) : std::ranges::all_of(tests, passes));
    };
}

} // namespace

ObjectStore::Selection listSelection(const QString& kind, const HttpRequest& request) {
    refuseUnknownParameters(kind, request);
    ObjectStore::Selection selection{.kind = kind};
    std::tie(selection.from, selection.to) = requestedRange(request, "created");
    QList<ObjectTest> tests;
    if (kind == "subscription") {
        tests = subscriptionTests(request);
    } else if (kind == "event") {
        tests = eventTests(request);
    } else if (request.has("product")) {
        tests << fieldAmong("product", {request.parameter("product")});
    } else if (request.has("status")) {
        tests << fieldAmong("status", {request.parameter("status")});
    }
    for (const QString& field : ObjectStore::indexedFields()) {
        const QString value = request.parameter(field);
        if (request.has(field) && !(field == "type" && value.contains('*'))) {
            selection.field = field;
            selection.value = value;
            tests << fieldAmong(field, {value});
        }
    }
    selection.accepts = joinedTests(tests);
    return selection;
}

ObjectStore::Selection searchSelection(const QString& kind, const HttpRequest& request) {
    static const QRegularExpression pattern(
        R"re(\G(?:(?<field>email|name|number|receipt_number|payment_method_details\.card\.last4)|)re"
        R"re(metadata\[["'](?<key>\w+)["']\])(?<how>[:~]))re"
        R"re((?<quote>["'])(?<text>(?:\\.|(?!\k<quote>)[^\\])+)\k<quote>)re"
        R"re((?: (?<joint>OR|AND) |$))re");
    const QString query = request.parameter("query");
    QList<ObjectTest> tests;
    bool anyOf = false;
    qsizetype understood = -1;
    for (const QRegularExpressionMatch& clause : pattern.globalMatch(query)) {
        tests << searchClause(clause);
        anyOf = anyOf || clause.captured("joint") == "OR";
        understood = clause.capturedEnd();
    }
    if (understood != query.size()) {
        throw Refusal(400, "The search query could not be parsed.", {}, "query");
    }
    return {.kind = kind, .accepts = joinedTests(tests, anyOf)};
}

} // namespace readerdesk::sandbox
