#pragma once

#include "models/settings/keychain.h"

#include <QTimer>

namespace readerdesk::testing {

/// Stands in for the system's keychain, which no test may touch.
class MemoryKeychain : public Keychain {
public:
    QMap<QString, Secrets> entries;
    QString problem; ///< With one, every call fails
    bool hangs = false;
    int reads = 0;

    void read(const QString& entry, QObject* owner, ReadHandler done) override {
        ++reads;
        if (!hangs) {
            QTimer::singleShot(0, owner, [this, entry, done = std::move(done)] {
                done(problem.isEmpty() ? entries.value(entry) : Secrets(), problem);
            });
        }
    }

    void write(const QString& entry, const Secrets& secrets, QObject* owner, WriteHandler done) override {
        if (problem.isEmpty()) {
            entries.insert(entry, secrets);
        }
        QTimer::singleShot(0, owner, [this, done = std::move(done)] { done(problem); });
    }
};

/// Unsets every variable that a secret can come from.
inline void forgetGivenSecrets() {
    qunsetenv("CREDENTIALS_DIRECTORY");
    for (const Secret secret : valuesOf<Secret>()) {
        qunsetenv(variableOf(secret).toLatin1());
    }
}

} // namespace readerdesk::testing
