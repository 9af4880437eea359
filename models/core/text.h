#pragma once

#include <QCoreApplication>
#include <QStringList>

namespace readerdesk {

/// The translation context of all that is not a QObject, and of every plural. resources/english.ts has the singulars.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(readerdesk)
};

/// Without empty texts and repeats.
QStringList distinct(QStringList texts);

} // namespace readerdesk
