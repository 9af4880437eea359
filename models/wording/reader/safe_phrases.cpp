#include "models/wording/reader/safe_phrases.h"

#include "models/core/failure_code.h"

#include <QStringList>

// Whole phrases and not single words, since Price, Row and Key are also names of people and streets.
namespace readerdesk {
namespace {

/// Patterns, in which {name} stands for one of safePhraseParts().
QStringList safePhrasePatterns() {
    return {
        // Ids and times. A date with no time of day could be a birthday.
        R"((cus|sub|si|in|il|ii|ch|py|pi|pm|re|dp|du|evt|we|req|acct|txn|seti)_(?=[A-Za-z]*\d|\w{14})[A-Za-z0-9]+)",
        R"((price|prod)_[A-Za-z0-9_]+)",
        R"([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})",
        R"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d{1,9})?(Z| UTC)?)",
        // Code
        R"({path}|([A-Z][A-Za-z0-9]+)?(Error|Exception))",
        R"((app|lib|config)(/[a-z_]+)+\.rb:\d{1,5})",
        R"((undefined|private) (local variable or )?method [`'][a-z_\[][a-z0-9_\]]*[?!=]?'( called)?( for( nil(:NilClass)?| an instance of {class})?)?)",
        R"(uninitialized constant {class}|Couldn't find {class}( with( '{field}')?)?)",
        R"(unknown attribute '{name}' for {class}|key not found(: (:{name}|"{field}"))?)",
        R"(wrong number of arguments \(given \d\d?, expected [0-9.+]{1,5}\))",
        R"(no implicit conversion (of|from) (nil|{type}) (into|to) {type}|comparison of {type} with (nil|{type}) failed)",
        R"(can't convert (nil|{type}) into an exact number|nil can't be coerced into {type})",
        R"(invalid date|invalid byte sequence|unexpected token|divided by 0|stack level too deep)",
        // Rails' validations
        R"(Validation failed|Failed to save the record|Attempted to update a stale object|is not a valid {field})",
        R"((Email|Name|Status|Plan|Customer|Account|Owner|Subscription|Current period (start|end)|Processor (customer|subscription|price)) {complaint}|{complaint})",
        // PostgreSQL
        R"(ERROR|FATAL|DETAIL|HINT|CONTEXT|Failing row contains|already exists|does not exist)",
        R"((of |in |on )?(column|relation|table|index|constraint|trigger) "{name}(\.{name})?")",
        R"(Key \({name}(, {name})*\)(?==)|is (not present|still referenced from))",
        R"((duplicate key value|null value|new row for|insert or update|update or delete)(?= (violates|in column|relation|on table)))",
        R"(violates (unique|not-null|check|foreign key|exclusion) constraint( "{name}")?|violates row-level security policy)",
        R"(deadlock detected|Process \d{1,7} waits for [A-Z][A-Za-z]+Lock on transaction \d{1,10}|blocked by process \d{1,7})",
        R"(canceling statement due to (statement timeout|lock timeout|user request|conflict with recovery))",
        R"(could not serialize access( due to concurrent update)?|could not obtain lock( on row)?)",
        R"(value too long for type character varying\(\d{1,5}\)|invalid input syntax for type (uuid|integer|bigint|json|timestamp))",
        R"(integer out of range|permission denied|current transaction is aborted|in a read-only transaction)",
        R"(server closed the connection unexpectedly|terminating connection|too many (clients|connections)|No space left on device)",
        R"(could not obtain a connection from the pool( within \d{1,3}\.\d{3} seconds)?)",
        // Networks and Stripe
        R"([Cc]onnection (refused|reset by peer|timed out)|execution expired|timed out|Failed to open TCP connection|certificate verify failed)",
        R"(No such (customer|subscription|price|plan|product|invoice|charge|event)|(Invalid|Expired) API Key provided|rate limit exceeded)",
        R"((HTTP|[Ss]tatus) [1-5]\d\d(?! ?\d))",
        R"((customer|invoice|charge|checkout|payment_intent|billing)(\.(subscription|session|dispute|payment))?\.(created|updated|deleted|started|canceled|paid|failed|payment_failed|succeeded|completed|refunded))",
        // Fields, with their numbers, and values
        R"({counter}["']? ?(=>|[:=]) ?-?\d{1,10}(?! ?\d))",
        R"({field}(?=["']? ?(=>|[:=)]))|(?=[a-z]+_){field})",
        R"(trialing|active|past_due|unpaid|canceled|paused|incomplete(_expired)?|nil|null|true|false|{code})",
    };
}

QList<std::pair<QString, QString>> safePhraseParts() {
    QStringList codes;
    for (const FailureCode code : valuesOf<FailureCode>()) {
        codes.append(codeOf(code));
    }
    return {
        {"{field}",
         "{counter}|(processor_|stripe_)?(customer|subscription|price|event|plan|account|owner|reader)(_id)?|"
         "id|status|type|email|name|phone|address|metadata|items|currency|cancel_at_period_end|canceled_at|"
         "created_at|updated_at|last_processor_event_at"},
        {"{counter}", "amount(_due|_paid|_refunded|_total)?|unit_amount|quantity|attempt_count|attempts|"
                      "current_period_(start|end)|trial_end"},
        {"{complaint}", "has already been taken|can't be blank|is not included in the list|must exist|is invalid|"
                        "is too (long|short)|is not a number"},
        {"{class}", "{path}|{type}|Customer|Subscription|Plan|Account|User|OutboxEvent|ProcessorWebhook"},
        {"{path}", "[A-Z][A-Za-z0-9]*(::[A-Z][A-Za-z0-9_]*)+"},
        {"{type}", "String|Integer|Float|Symbol|Hash|Array|Time|NilClass|integer|string"},
        {"{name}", "[a-z_][a-z0-9_]*"},
        {"{code}", codes.filter("_").join('|')},
    };
}

} // namespace

const QRegularExpression& safePhrases() {
    static const QRegularExpression expression = [] {
        QString any = safePhrasePatterns().join('|');
        for (const auto& [name, pattern] : safePhraseParts()) {
            any.replace(name, '(' + pattern + ')');
        }
        // Never a piece of a longer word, an address or a link.
        return QRegularExpression(R"((?<![\w@%])(?<!\w[.+'/-])()" + any + R"()(?![\w@%]|[.+'/-]\w))",
                                  QRegularExpression::UseUnicodePropertiesOption |
                                      QRegularExpression::DontCaptureOption);
    }();
    return expression;
}

} // namespace readerdesk
