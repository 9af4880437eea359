#pragma once

#include "app/sandbox/stripe/shapes.h"

#include <QStringList>

namespace readerdesk::sandbox {

/// The HTTP statuses of a site's endpoint.
struct Answers {
    int failure = 400;          ///< Its handler raised an error
    int badSignature = 400;     ///< Also with none
    int noSecret = 400;         ///< Signed, while it has no secret. 200 where it then checks nothing
    int noSecretUnsigned = 400; ///< Unsigned, while it has no secret
};

/// A stand-in site. Its tables and its code are SQL, in resources/sandbox/sites/NAME.
struct Site {
    QString name;
    QString integration; ///< The built-in profile that should recognise it. Empty for home-grown tables
    QString tablesOver;  ///< The site whose tables come first
    QString codeOver;    ///< The site whose code comes first
    QString path;        ///< Of its endpoint
    QString apiVersion = oldApiVersion;
    bool readsAfresh = false; ///< Its handler asks Stripe for the subscription
    bool hearsInvoices = true;
    Answers answers;
    QStringList secrets;     ///< "COLUMN from TABLE", which no login of the product's may select
    QStringList bulkIndexes; ///< "TABLE (COLUMN)", which its handler lacks and a bulk load cannot do without
    QString failure = "deadlock detected";

    /// Throws if there is none.
    static const Site& named(const QString& name);
    /// billing, dj-stripe, dj-stripe-2.8, pay, cashier, cashier-spatie, better-auth, supabase-sync, stripe-sync, and
    /// the home-grown own-table, own-team and own-flag.
    static QStringList names();
    /// Those that a built-in profile recognises.
    static QStringList builtIn();

    bool isBilling() const { return name == "billing"; }
    /// Makes its tables and its code in an empty database.
    QString sql() const;
};

} // namespace readerdesk::sandbox
