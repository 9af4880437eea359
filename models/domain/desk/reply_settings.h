#pragma once

#include <QHash>
#include <QString>

namespace readerdesk {

struct ReplySettings {
    QString signInUrl;
    QString subscribeUrl;
    QString updateCardUrl;
    QString language = "en";
    QString folder; ///< Of the team's own templates. It need not exist
};

/// The sentences of one language, by their keys in resources/replies/en.toml.
struct ReplyTemplates {
    QString language;
    QHash<QString, QString> sentences;
    QHash<QString, QString> english; ///< All of them, for what `sentences` lacks
};

} // namespace readerdesk
