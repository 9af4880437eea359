#pragma once

#include <QCoreApplication>
#include <QString>

namespace readerdesk {

/// The translation context of all that is not a QObject.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(readerdesk)
};

/// How something reads at a glance. The window shows it by icon and word as well as by colour.
enum class Tone { Neutral, Good, Warning, Problem };

/// `one` or `many`, with %1 replaced by the number.
QString counted(qint64 number, const QString& one, const QString& many);

/// An amount in Stripe's minor units: "$9.00", "¥900", "9.000 KWD".
QString moneyText(qint64 minorUnits, const QString& currency);

/// The Stripe dashboard's page for an id, or nothing for a kind of id that has none.
QString dashboardLink(const QString& stripeId, bool live);

} // namespace readerdesk
