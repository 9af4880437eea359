#include "models/wording/money.h"

#include <QHash>
#include <cmath>

namespace readerdesk {

namespace {

int decimalsOf(const QString& currency) {
    static const QStringList none = {"BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA",
                                     "PYG", "RWF", "VND", "VUV", "XAF", "XOF", "XPF"};
    static const QStringList three = {"BHD", "JOD", "KWD", "OMR", "TND"};
    if (none.contains(currency)) {
        return 0;
    }
    return three.contains(currency) ? 3 : 2;
}

} // namespace

QString moneyText(qint64 minorUnits, const QString& currency, const QLocale& locale) {
    static const QHash<QString, QString> symbols = {{"USD", "$"}, {"EUR", "€"}, {"GBP", "£"}, {"JPY", "¥"}};
    // Anything longer is no currency, and could be free text from a stored payload.
    const QString code = currency.size() == 3 ? currency.toUpper() : QString();
    const int decimals = decimalsOf(code);
    const double amount = std::abs(static_cast<double>(minorUnits)) / std::pow(10, decimals);
    const QString sign = minorUnits < 0 ? "-" : "";
    return sign + (symbols.contains(code) ? locale.toCurrencyString(amount, symbols[code], decimals)
                                          : (locale.toString(amount, 'f', decimals) + ' ' + code).trimmed());
}

} // namespace readerdesk
