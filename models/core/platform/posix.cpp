#include "models/core/platform.h"

#include <QFile>
#include <cstdlib>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

namespace readerdesk::platform {

QStringList arguments(int argc, char** argv) {
    return {argv + 1, argv + argc};
}

std::unique_ptr<QIODevice> standardStream(std::FILE* stream) {
    auto file = std::make_unique<QFile>();
    std::ignore = file->open(stream, QIODevice::WriteOnly); // Or else each write fails
    return file;
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

QString standardOutputPath() {
    return "/dev/stdout";
}

void keepNewFilesPrivate() {
    umask(S_IRWXG | S_IRWXO);
}

void restrictToOwner(int descriptor) {
    if (struct stat file{}; fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode)) {
        fchmod(descriptor, S_IRUSR | S_IWUSR);
    }
}

void yieldForeground() {}

void exitAtOnce(int status) {
    std::_Exit(status);
}

SocketCopy::SocketCopy(qintptr socket) : m_socket(fcntl(int(socket), F_DUPFD_CLOEXEC, 0)) {}

SocketCopy::~SocketCopy() {
    close(int(m_socket));
}

void SocketCopy::hangUp() const {
    shutdown(int(m_socket), SHUT_RDWR);
}

} // namespace readerdesk::platform
