#pragma once

#include <QRegularExpression>

namespace readerdesk {

/// Matches each part of an error's text that cannot name a person. It expects single spaces.
const QRegularExpression& safePhrases();

} // namespace readerdesk
