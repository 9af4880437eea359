#pragma once

#include <QLocale>

namespace readerdesk {

/// An amount in Stripe's minor units: "$9.00", "¥900", "9.000 KWD".
QString moneyText(qint64 minorUnits, const QString& currency, const QLocale& locale = QLocale::English);

} // namespace readerdesk
