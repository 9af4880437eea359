#include "app/sandbox/postgres/janitor.h"

#include "app/sandbox/resource.h"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace readerdesk::sandbox {

Janitor::Janitor(const QString& folder, const QString& serverPidFile) {
    std::array<QByteArray, 6> words{"sh",
                                    "-c",
                                    sandboxResource("janitor.sh"),
                                    "readerdesk-janitor",
                                    QFile::encodeName(folder),
                                    QFile::encodeName(serverPidFile)};
    std::array<char*, words.size() + 1> arguments{};
    std::ranges::transform(words, arguments.begin(), [](QByteArray& word) { return word.data(); });

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), "Cannot make a pipe");
    }
    // It must hold none of our output open, or whoever reads that would wait for it.
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    // A session of its own keeps Ctrl+C from reaching it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int error = posix_spawn(&m_shell, "/bin/sh", &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
    m_pipe = ends[1];
    if (error != 0) {
        close(m_pipe);
        throw std::system_error(error, std::generic_category(), "Cannot start /bin/sh");
    }
}

Janitor::~Janitor() {
    close(m_pipe);
    while (waitpid(m_shell, nullptr, 0) < 0 && errno == EINTR) {
    }
}

} // namespace readerdesk::sandbox
