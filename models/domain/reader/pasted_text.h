#pragma once

#include <QString>

namespace readerdesk {

/// What a person would read in pasted text: without the escapes, markup and link wrappers of mail, chat and help desks.
/// What stood for a letter that cannot be told becomes U+FFFD.
QString readableText(const QString& pasted);

} // namespace readerdesk
