#pragma once

#include <QString>

namespace readerdesk {

constexpr int maxLinkLength = 2000;

/// Whether it starts with the scheme `readerdesk:`.
bool isDeskLink(const QString& text);

/// What `readerdesk open` is to search for: the query in a link, or any other text as it is. Throws a Failure of the
/// kind Usage if there is none.
QString queryToOpen(const QString& linkOrQuery);

} // namespace readerdesk
