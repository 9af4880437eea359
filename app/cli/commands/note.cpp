#include "app/cli/command.h"
#include "app/cli/desk_output.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/desk/desk_text.h"
#include "models/workflows/desk/notes.h"
#include "models/workflows/reader/look_up.h"

namespace readerdesk::cli {
namespace {

Answer runNote(const Arguments& arguments, workflows::Context& context) {
    const QStringList operands = arguments.operands();
    if (operands.size() < 2) {
        throw wrongUsage(Tr::tr("Name the reader, and then give the note: readerdesk note QUERY TEXT."));
    }
    const workflows::Whom found = workflows::searchFor(context, operands.first());
    const Addressee whom = workflows::addresseeOf(found);
    const Action note = workflows::addNote(context, whom, operands.mid(1).join(' '));
    return {
        .json = {{"reader_id", textOrNull(whom.readerId.text())},
                 {"stripe_customer", textOrNull(whom.customerId)},
                 {"note", noteJson(note)}},
        .text =
            distinct({whom.name, found.found ? found.found->foundBy : "", deskEntryText(note, Zone::Local)}).join('\n'),
        .acted = true};
}

} // namespace

Command noteCommand() {
    return {.name = "note",
            .operands = "QUERY TEXT",
            .summary = Tr::tr("Leave a note on a reader for the next agent. It is kept at once, and for good"),
            .run = runNote};
}

} // namespace readerdesk::cli
