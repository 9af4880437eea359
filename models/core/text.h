#pragma once

#include <QCoreApplication>
#include <QStringList>

namespace readerdesk {

/// The translation context of all that is not a QObject.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(readerdesk)
};

/// `one` or `many`, with %1 replaced by the number.
QString counted(qint64 number, const QString& one, const QString& many);

/// Without empty texts and repeats.
QStringList distinct(QStringList texts);

} // namespace readerdesk
