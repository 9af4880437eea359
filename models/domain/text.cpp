#include "models/domain/text.h"

#include <QHash>
#include <QLocale>
#include <QUrl>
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

const QLocale& numberLocale() {
    static const QLocale english(QLocale::English);
    return english;
}

} // namespace

QString counted(qint64 number, const QString& one, const QString& many) {
    return QString(number == 1 ? one : many).replace("%1", numberLocale().toString(number));
}

QString moneyText(qint64 minorUnits, const QString& currency) {
    static const QHash<QString, QString> symbols = {{"USD", "$"}, {"EUR", "€"}, {"GBP", "£"}, {"JPY", "¥"}};
    const QString code = currency.toUpper();
    const int decimals = decimalsOf(code);
    const double amount = std::abs(static_cast<double>(minorUnits)) / std::pow(10, decimals);
    const QString number = numberLocale().toString(amount, 'f', decimals);
    const QString sign = minorUnits < 0 ? "-" : "";
    return sign + (symbols.contains(code) ? symbols[code] + number : (number + ' ' + code).trimmed());
}

QString dashboardLink(const QString& stripeId, bool live) {
    static const QHash<QString, QString> pages = {
        {"evt", "events"}, {"cus", "customers"}, {"sub", "subscriptions"}, {"in", "invoices"}};
    const QString page = pages.value(stripeId.section('_', 0, 0));
    if (page.isEmpty()) {
        return {};
    }
    return QString("https://dashboard.stripe.com%1/%2/%3")
        .arg(QString(live ? "" : "/test"), page, QString(QUrl::toPercentEncoding(stripeId)));
}

} // namespace readerdesk
