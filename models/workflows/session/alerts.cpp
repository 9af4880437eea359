#include "models/workflows/session/alerts.h"

#include "models/core/parallel.h"
#include "models/core/text.h"

#include <QJsonDocument>

namespace readerdesk::workflows {

QString postAlert(const Context& context, const QString& message) {
    constexpr int attempts = 3;
    const QString& environment = context.configuration().environment;
    QString text = environment.isEmpty() ? Tr::tr("Readerdesk: %1").arg(message)
                                         : Tr::tr("Readerdesk (%1): %2").arg(environment, message);
    // These three are markup to Slack.
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    const net::HttpRequest request{.url = QUrl(context.configuration().reconcile.alertWebhook),
                                   .headers = {{"Content-Type", "application/json"}},
                                   .body = QJsonDocument(QJsonObject{{"text", text}}).toJson(),
                                   .timeout = 5s};
    int status = 0;
    for (int attempt = 0; attempt < attempts && (status == 0 || status == 429 || status >= 500); ++attempt) {
        sleepFor(attempt * 500ms, {});
        status = context.session().stripe.transport().exchange(request, {}).status;
    }
    if (status / 100 == 2) {
        return {};
    }
    return status == 0
               ? Tr::tr("The alert was not sent, because its webhook could not be reached. Check the address.")
               : Tr::tr("The alert was not sent, because its webhook answered %1. Check the address.").arg(status);
}

} // namespace readerdesk::workflows
