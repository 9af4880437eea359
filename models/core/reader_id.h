#pragma once

#include <QHashFunctions>
#include <QList>
#include <QString>

namespace readerdesk {

/// The site's own id for a reader, whatever its type there. It is opaque: only ever compared, and handed back.
class ReaderId {
public:
    ReaderId() = default; ///< Nobody's
    explicit ReaderId(QString text) : m_text(std::move(text)) {}

    const QString& text() const { return m_text; }
    bool isEmpty() const { return m_text.isEmpty(); }

    bool operator==(const ReaderId&) const = default;
    bool operator<(const ReaderId& other) const { return m_text < other.m_text; }

private:
    QString m_text;
};

inline size_t qHash(const ReaderId& id, size_t seed = 0) {
    return qHash(id.text(), seed);
}

using ReaderIds = QList<ReaderId>;

} // namespace readerdesk
