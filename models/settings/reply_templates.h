#pragma once

#include "models/domain/desk/reply_settings.h"

#include <QStringList>

namespace readerdesk {

/// The built-in English, as a file to start from.
QString builtInReplyFile();

/// "en", and the name of each TOML file in the team's folder.
QStringList replyLanguages(const QString& folder);

/// Throws `bad_configuration` for a language that has no file, and for a file with an unknown key or placeholder.
ReplyTemplates readReplyTemplates(const QString& folder, const QString& language);

} // namespace readerdesk
