#include "app/cli/command.h"

namespace readerdesk::cli {

QList<Command> allCommands() {
    return {
        whyCommand(),       timelineCommand(), setupCommand(),  resendCommand(),
        reconcileCommand(), linkCommand(),     unlinkCommand(),
    };
}

} // namespace readerdesk::cli
