#include "app/cli/command.h"
#include "app/cli/commands/source_profile.h"
#include "app/cli/output.h"
#include "models/wording/source/source_text.h"
#include "models/workflows/session/describe_source.h"

#include <QJsonArray>

namespace readerdesk::cli {
namespace {

/// The first key and heading are for what can be done, and the second for what cannot.
void addAbilities(Answer& answer, const QList<Ability>& abilities, const QStringList& keys,
                  const QStringList& headings) {
    for (const bool able : {true, false}) {
        QJsonArray listed;
        QString lines;
        for (const Ability& ability : abilities) {
            if (ability.able == able) {
                listed.append(QJsonObject{{"code", ability.code}, {"text", ability.text}});
                lines += "\n  " + ability.text;
            }
        }
        answer.json[keys[able ? 0 : 1]] = listed;
        answer.text += lines.isEmpty() ? QString() : "\n\n" + headings[able ? 0 : 1] + lines;
    }
}

Answer sourceAnswer(const SourceReport& report) {
    const auto orNull = [](const QString& text) { return text.isEmpty() ? QJsonValue() : QJsonValue(text); };
    QJsonObject names;
    for (const auto& [name, value] : report.origin.names.asKeyValueRange()) {
        names[name] = value;
    }
    QJsonArray stores;
    for (const Field field : report.vocabulary.stores) {
        stores.append(codeOf(field));
    }
    const QStringList advice = sourceAdvice(report);
    Answer answer{{{"integration", orNull(report.integration())},
                   {"based_on", orNull(report.origin.basedOn)},
                   {"variants", QJsonArray::fromStringList(report.origin.variants)},
                   {"profile", orNull(report.origin.path)},
                   {"names", names},
                   {"summary", sourceHeadline(report)},
                   {"access", sourceAccessText(report)},
                   {"stores", stores},
                   {"log", codeOf(report.vocabulary.traits.log)},
                   {"unreadable", QJsonArray::fromStringList(report.vocabulary.unreadable)},
                   {"advice", QJsonArray::fromStringList(advice)}},
                  sourceHeadline(report) + '\n' + sourceAccessText(report)};
    addAbilities(answer, whatIsSeen(report), {"can_see", "cannot_see"},
                 {Tr::tr("Can be seen"), Tr::tr("Cannot be seen")});
    addAbilities(answer, whatIsRepaired(report), {"can_repair", "cannot_repair"},
                 {Tr::tr("Can be repaired"), Tr::tr("Cannot be repaired")});
    if (report.origin.names.size() > 1) {
        QList<QStringList> rows;
        for (const auto& [name, value] : report.origin.names.asKeyValueRange()) {
            rows.append({name, value});
        }
        answer.text += "\n\n" + Tr::tr("Names, which [source.names] can change") + '\n' + columnsText(rows, "  ");
    }
    if (!advice.isEmpty()) {
        answer.text += "\n\n" + noteLines(advice).join('\n');
    }
    return answer;
}

Answer showSource(const Arguments& arguments, workflows::Context& context) {
    if (arguments.has("draft")) {
        return draftAnswer(arguments.text("draft"), context);
    }
    try {
        Answer answer = sourceAnswer(workflows::describeSource(context));
        addSourceChecks(answer, context);
        return answer;
    } catch (const Failure& failure) {
        if (failure.code != FailureCode::NoProfile) {
            throw;
        }
        return {{{"integration", QJsonValue()}, {"summary", failure.message}, {"matches", failure.details["matches"]}},
                failure.message,
                needsAttention};
    }
}

} // namespace

Command sourceCommand() {
    return {.name = "source",
            .summary =
                Tr::tr("Say what the site runs and what can be seen and repaired there, and check that against Stripe"),
            .options = {{"draft", Tr::tr("Guess a profile for home-grown tables, and write it to this new file"),
                         "PROFILE"}},
            .run = showSource,
            // The configuration may already name the file that is to be drafted.
            .prepare = [](const Arguments& arguments, Configuration& configuration) {
                configuration.profilePath = arguments.has("draft") ? QString() : configuration.profilePath;
            }};
}

} // namespace readerdesk::cli
