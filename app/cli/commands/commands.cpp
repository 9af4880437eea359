#include "app/cli/command.h"

namespace readerdesk::cli {

QList<Command> allCommands() {
    return {
        whyCommand(),     timelineCommand(), setupCommand(),       resendCommand(), reconcileCommand(),
        linkCommand(),    unlinkCommand(),   parkedCommand(),      auditCommand(),  healthCommand(),
        resolveCommand(), runsCommand(),     acknowledgeCommand(), exemptCommand(),
    };
}

} // namespace readerdesk::cli
