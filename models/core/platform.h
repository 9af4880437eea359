#pragma once

#include <QIODevice>
#include <QStringList>
#include <cstdio>
#include <memory>

// All that differs between systems and that Qt does not cover. Each system has one file in platform/.

namespace readerdesk::platform {

/// Without the program's name. It needs no application object.
QStringList arguments(int argc, char** argv);

/// Takes UTF-8 for stdout or stderr. A write that fails sets errno: EPIPE where the reader has closed the pipe.
std::unique_ptr<QIODevice> standardStream(std::FILE* stream);
bool isTerminal(std::FILE* stream);
/// A name for the file that standard output goes to, if it goes to one.
QString standardOutputPath();

/// For the files and folders that libraries make, such as the remembered state.
void keepNewFilesPrivate();
/// Lets only its owner use an open file. A device stays as it is, as does a file on a disk that has no permissions.
void restrictToOwner(int descriptor);

/// Lets the process that this one hands its work to bring a window to the front.
void yieldForeground();

/// Ends the process without tearing down any library.
[[noreturn]] void exitAtOnce(int status);

/// A second handle on a connection, which stays valid after the first is closed.
class SocketCopy {
public:
    explicit SocketCopy(qintptr socket);
    ~SocketCopy();
    Q_DISABLE_COPY_MOVE(SocketCopy)

    /// Ends the connection for both handles.
    void hangUp() const;

private:
    qintptr m_socket = -1;
};

} // namespace readerdesk::platform
