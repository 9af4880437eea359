#pragma once

#include <QString>

namespace readerdesk {

struct ReconcileSettings {
    int maxRevocations = 25;
    int maxChanges = 500;
    int noticeRepairsPerHour = 1;
    int alertRepairsPerHour = 40;
    QString metricsFile;
    QString alertWebhook; ///< A Slack-compatible URL, which is a secret
};

} // namespace readerdesk
