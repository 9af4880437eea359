#include "app/cli/commands/source_profile.h"

#include "app/cli/output.h"
#include "models/wording/draft/check_text.h"
#include "models/workflows/draft/check_source.h"
#include "models/workflows/draft/draft_profile.h"

#include <QDir>
#include <QJsonArray>

namespace readerdesk::cli {

Answer draftAnswer(const QString& path, workflows::Context& context) {
    if (path.isEmpty()) {
        throw wrongUsage(Tr::tr("--draft needs the name of a file to write."));
    }
    const workflows::ProfileDraft draft = workflows::draftProfile(context);
    workflows::saveProfile(path, draft.text);

    QJsonArray guesses;
    QList<QStringList> rows;
    for (const GuessLine& guess : draft.guesses) {
        guesses.append(QJsonObject{{"part", codeOf(guess.part)},
                                   {"column", guess.column},
                                   {"by", codeOf(guess.ground)},
                                   {"rivals", QJsonArray::fromStringList(guess.rivals)}});
        rows.append({labelOf(guess.part), guess.column, Tr::tr("by %1").arg(guess.reason())});
    }
    const QString file = QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath());
    const QString next = Tr::tr("Wrote %1. Read it, name it as profile under [source] in the configuration, and check "
                                "it against Stripe with “readerdesk source”.");
    const QString notes = noteLines(draft.caveats).join('\n');
    return {{{"file", file},
             {"shape", codeOf(draft.shape)},
             {"summary", draft.summary},
             {"guesses", guesses},
             {"statements", QJsonArray::fromStringList(draft.statements)},
             {"notes", QJsonArray::fromStringList(draft.caveats)}},
            distinct({draft.summary, columnsText(rows, "  "), notes, next.arg(file)}).join("\n\n")};
}

void addSourceChecks(Answer& answer, workflows::Context& context) {
    const workflows::SourceSample sample = workflows::sampleSource(context);
    const QList<SourceCheck> checks = checkSample(sample.readers, sample.rules);
    QJsonArray listed;
    QList<QStringList> rows;
    QStringList advice;
    for (const SourceCheck& check : checks) {
        listed.append(QJsonObject{{"name", codeOf(check.kind)},
                                  {"result", codeOf(check.result())},
                                  {"checked", check.looked},
                                  {"agree", check.looked - check.wrong},
                                  {"summary", checkFinding(check)},
                                  {"advice", checkAdvice(check)}});
        rows.append({labelOf(check.result()), labelOf(check.kind), checkFinding(check)});
        advice.append(checkAdvice(check));
    }
    answer.json["checks"] = listed;
    answer.json["sampled"] = sample.readers.size();
    answer.json["unverified"] = sample.stripeTrouble.isEmpty() ? QJsonValue() : sample.stripeTrouble;
    answer.text =
        distinct({answer.text,
                  Tr::tr("Checks on %Ln readers", nullptr, int(sample.readers.size())) + '\n' + columnsText(rows, "  "),
                  distinct(advice << sample.stripeTrouble).join('\n')})
            .join("\n\n");
    answer.status = anyFailed(checks) ? needsAttention : answer.status;
}

} // namespace readerdesk::cli
