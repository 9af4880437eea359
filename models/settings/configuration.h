#pragma once

#include "models/domain/desk/reply_settings.h"
#include "models/domain/runs/run_settings.h"
#include "models/domain/source/database_settings.h"
#include "models/domain/source/stated_rule.h"
#include "models/domain/stripe/stripe_settings.h"

#include <QMap>

namespace readerdesk {

/// One environment's settings, with its secrets.
struct Configuration {
    QString environment; ///< Empty for the file's top level
    DatabaseSettings database;
    StripeSettings stripe;
    StatedRule access;
    QString profilePath; ///< Empty for the stored profile, or else the built-in one that is recognised
    QString integration;
    QMap<QString, QString> sourceNames;
    ReconcileSettings reconcile;
    ReplySettings replies;
    QStringList ownFiles; ///< The configuration and the files that it names, which no export may replace
};

} // namespace readerdesk
