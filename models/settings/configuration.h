#pragma once

#include "models/domain/access.h"

namespace readerdesk {

struct DatabaseSettings {
    QString url;
    QString password; ///< From the keychain. Empty leaves it to libpq's usual places
    std::chrono::seconds statementTimeout = 60s;
};

struct StripeSettings {
    QString apiBase = "https://api.stripe.com";
    QString webhookEndpoint;
    QString account; ///< A connected account
    QString key;
    QString resendKey; ///< Empty: resend with `key`
    std::chrono::milliseconds timeout = 8s;
    int requestsPerSecond = 20;
};

struct ReconcileSettings {
    int maxRevocations = 25;
    int maxChanges = 500;
    int noticeRepairsPerHour = 1;
    int alertRepairsPerHour = 40;
    QString metricsFile;
    QString alertWebhook; ///< A Slack-compatible URL, which is a secret
};

/// One environment's settings, with its secrets.
struct Configuration {
    QString environment; ///< Empty for the file's top level
    DatabaseSettings database;
    StripeSettings stripe;
    AccessRule access;
    QString profilePath; ///< Empty for the built-in profile
    ReconcileSettings reconcile;
};

} // namespace readerdesk
