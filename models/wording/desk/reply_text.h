#pragma once

#include "models/domain/desk/reply.h"

namespace readerdesk {

struct ReplyDraft {
    QString text;
    QString caution; ///< For the agent: that some of it is in English, and why
};

ReplyDraft writeReply(const ReplyOutline& outline, const ReplyTemplates& templates, Zone zone);

/// "German (de)"
QString languageText(const QString& language);

} // namespace readerdesk
