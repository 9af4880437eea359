#include "app/cli/command.h"
#include "models/domain/repair/repair_json.h"
#include "models/settings/reply_templates.h"
#include "models/wording/desk/reply_text.h"
#include "models/workflows/reader/look_up.h"

#include <QJsonArray>

namespace readerdesk::cli {
namespace {

Answer runReply(const Arguments& arguments, workflows::Context& context) {
    if (arguments.has("template")) {
        return {{{"template", builtInReplyFile()}}, builtInReplyFile().trimmed()};
    }
    const QString query = arguments.query();
    const ReplySettings& settings = context.configuration().replies;
    const ReplyTemplates templates =
        readReplyTemplates(settings.folder, arguments.has("language") ? arguments.text("language") : settings.language);
    const workflows::Whom whom = workflows::searchFor(context, query);
    ReplyOutline outline;
    QStringList cautions;
    if (whom.found) {
        const workflows::ReaderReport report =
            workflows::verifyReader(context, workflows::openReader(context, *whom.found), workflows::Depth::Verdict);
        outline = outlineReply(report.verdict, report.facts, settings);
        cautions = {report.foundBy, report.facts.unverifiedBecause};
    } else {
        outline = outlineReply(*whom.absence, settings);
        cautions = {whom.absence->message};
    }
    const ReplyDraft draft = writeReply(outline, templates, Zone::Local);
    return {.json = {{"text", draft.text},
                     {"language", templates.language},
                     {"reader_id", textOrNull(whom.found ? whom.found->reader.id.text() : QString())},
                     {"notices", QJsonArray::fromStringList(distinct(cautions << draft.caution))}},
            .text = draft.text.trimmed()};
}

} // namespace

Command replyCommand() {
    return {.name = "reply",
            .operands = "QUERY",
            .summary = Tr::tr("Draft a reply to a reader, or to someone who could not be found"),
            .options = {{"language", Tr::tr("The language, as its file in the replies folder is named"), "CODE"},
                        {"template", Tr::tr("Print the English sentences, to change or translate")}},
            .run = runReply};
}

} // namespace readerdesk::cli
