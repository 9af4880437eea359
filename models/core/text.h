#pragma once

#include <QCoreApplication>
#include <QStringList>
#include <functional>

namespace readerdesk {

/// The translation context of all that is not a QObject, and of every plural. resources/english.ts has the singulars.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(readerdesk)
};

/// Without empty texts and repeats.
QStringList distinct(QStringList texts);

/// Replaces each {name} in one pass, so that a value which holds braces stays as it is.
QString fillPlaceholders(const QString& text, const std::function<QString(const QString&)>& valueOf);

} // namespace readerdesk
