#include "app/cli/command.h"

namespace readerdesk::cli {

QList<Command> allCommands() {
    return {
        whyCommand(),     timelineCommand(), openCommand(),     paymentsCommand(),    subscriptionsCommand(),
        sourceCommand(),  setupCommand(),    resendCommand(),   reconcileCommand(),   courtesyCommand(),
        blockCommand(),   unblockCommand(),  linkCommand(),     unlinkCommand(),      overviewCommand(),
        parkedCommand(),  outboxCommand(),   auditCommand(),    incidentsCommand(),   healthCommand(),
        resolveCommand(), reopenCommand(),   runsCommand(),     acknowledgeCommand(), exemptCommand(),
        noteCommand(),    replyCommand(),    escalateCommand(), escalationsCommand(),
    };
}

} // namespace readerdesk::cli
