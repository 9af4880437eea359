#include "models/core/platform.h"

#include <QStringDecoder>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <io.h>
#include <winsock2.h>

// This needs what winsock2.h declares.
#include <shellapi.h>

namespace readerdesk::platform {
namespace {

HANDLE handleOf(std::FILE* stream) {
    return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// A console gets UTF-16, so its code page neither matters nor changes. A file or a pipe gets the bytes as they are.
class StandardStream : public QIODevice {
public:
    explicit StandardStream(std::FILE* stream) : m_handle(handleOf(stream)), m_isConsole(isTerminal(stream)) {
        QIODevice::open(WriteOnly | Unbuffered);
    }

    bool isSequential() const override { return true; }

protected:
    qint64 readData(char* /*data*/, qint64 /*most*/) override { return -1; }

    qint64 writeData(const char* data, qint64 size) override {
        // A program that was started without a console has no handle.
        if (m_handle == nullptr || send({data, size})) {
            return size;
        }
        const DWORD error = GetLastError();
        errno =
            error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE ? EPIPE : int(error); // As qt_error_string reads it
        return -1;
    }

private:
    bool send(QByteArrayView bytes) {
        DWORD written = 0;
        if (!m_isConsole) {
            return WriteFile(m_handle, bytes.data(), DWORD(bytes.size()), &written, nullptr) != 0;
        }
        const QString text = m_decoder(bytes);
        return WriteConsoleW(m_handle, text.utf16(), DWORD(text.size()), &written, nullptr) != 0;
    }

    HANDLE m_handle;
    bool m_isConsole;
    QStringDecoder m_decoder{QStringDecoder::Utf8};
};

} // namespace

QStringList arguments(int /*argc*/, char** /*argv*/) {
    // argv has lost whatever the system's code page lacks.
    int count = 0;
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
    QStringList all;
    for (int index = 1; index < count; ++index) {
        all.append(QString::fromWCharArray(words[index]));
    }
    LocalFree(words);
    return all;
}

std::unique_ptr<QIODevice> standardStream(std::FILE* stream) {
    return std::make_unique<StandardStream>(stream);
}

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) != 0;
}

QString standardOutputPath() {
    std::array<wchar_t, 32'768> path{};
    if (GetFileType(handleOf(stdout)) == FILE_TYPE_DISK) {
        GetFinalPathNameByHandleW(handleOf(stdout), path.data(), path.size(), 0);
    }
    return QString::fromWCharArray(path.data()).replace(R"(\\?\UNC\)", R"(\\)").remove(R"(\\?\)");
}

// They take the permissions of the user's profile, which is private.
void keepNewFilesPrivate() {}

void restrictToOwner(int descriptor) {
    alignas(TOKEN_USER) std::array<std::byte, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    alignas(ACCESS_ALLOWED_ACE) std::array<std::byte, 256> room{};
    auto* const list = reinterpret_cast<ACL*>(room.data());
    SECURITY_DESCRIPTOR security{};
    HANDLE token = nullptr;
    DWORD size = 0;
    OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
    // A handle for writing may not change permissions.
    const HANDLE file = ReOpenFile(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)), READ_CONTROL | WRITE_DAC,
                                   FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, 0);
    if (GetFileType(file) == FILE_TYPE_DISK && GetTokenInformation(token, TokenUser, user.data(), user.size(), &size) &&
        InitializeAcl(list, room.size(), ACL_REVISION) &&
        AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS,
                            reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid) &&
        InitializeSecurityDescriptor(&security, SECURITY_DESCRIPTOR_REVISION) &&
        SetSecurityDescriptorDacl(&security, TRUE, list, FALSE) &&
        SetSecurityDescriptorControl(&security, SE_DACL_PROTECTED, SE_DACL_PROTECTED)) {
        // Wine's SetSecurityInfo would add what the folder grants.
        SetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, &security);
    }
    CloseHandle(file);
    CloseHandle(token);
}

void yieldForeground() {
    AllowSetForegroundWindow(ASFW_ANY);
}

void exitAtOnce(int status) {
    // _Exit would stop the other threads and then run the DLLs' destructors, which can wait for them for ever.
    TerminateProcess(GetCurrentProcess(), UINT(status));
    std::abort();
}

SocketCopy::SocketCopy(qintptr socket) {
    if (WSAPROTOCOL_INFOW original{}; WSADuplicateSocketW(SOCKET(socket), GetCurrentProcessId(), &original) == 0) {
        m_socket = qintptr(WSASocketW(FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, &original, 0,
                                      WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT));
    }
}

SocketCopy::~SocketCopy() {
    closesocket(SOCKET(m_socket));
}

void SocketCopy::hangUp() const {
    shutdown(SOCKET(m_socket), SD_BOTH);
}

} // namespace readerdesk::platform
