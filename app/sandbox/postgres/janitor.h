#pragma once

#include <QString>
#include <sys/types.h>

namespace readerdesk::sandbox {

/// A shell that waits on a pipe from this process, then stops a server and removes its folder. The kernel closes the
/// pipe however this process ends, so a crash or SIGKILL cleans up as surely as the destructor does.
class Janitor {
public:
    Janitor(const QString& folder, const QString& serverPidFile);
    /// Returns when the cleaning is done.
    ~Janitor();
    Q_DISABLE_COPY_MOVE(Janitor)

private:
    pid_t m_shell = 0;
    int m_pipe = -1;
};

} // namespace readerdesk::sandbox
