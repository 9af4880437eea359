#pragma once

#include <QCoreApplication>
#include <QList>
#include <QString>
#include <optional>

// An enum's one table is a function `nameOf(Enum)` beside it: a switch, so that the compiler finds a missing row.

namespace readerdesk {

struct Name {
    const char* code = nullptr;  ///< For programs and the ledger: part of the public contract
    const char* label = nullptr; ///< A few words for people
};

template <typename Enum>
concept Named = requires(Enum value) { nameOf(value).code; };

template <Named Enum>
QString codeOf(Enum value) {
    return nameOf(value).code;
}

template <Named Enum>
QString labelOf(Enum value) {
    return QCoreApplication::translate("readerdesk", nameOf(value).label);
}

template <Named Enum>
const QList<Enum>& valuesOf() {
    static const QList<Enum> values = [] {
        QList<Enum> named;
        while (nameOf(static_cast<Enum>(named.size())).code) {
            named.append(static_cast<Enum>(named.size()));
        }
        return named;
    }();
    return values;
}

template <Named Enum>
std::optional<Enum> fromCode(const QString& code) {
    for (const Enum value : valuesOf<Enum>()) {
        if (code == QLatin1String(nameOf(value).code)) {
            return value;
        }
    }
    return std::nullopt;
}

} // namespace readerdesk
