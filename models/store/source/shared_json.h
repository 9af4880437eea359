#pragma once

#include <QJsonValue>

namespace readerdesk::store {

/// `value` itself, holding `model`'s copy of every object and array that the two have in common. One reader's events
/// of one type are mostly alike, and parsed they would each take five times their text's size.
QJsonValue sharingWith(const QJsonValue& value, const QJsonValue& model);

} // namespace readerdesk::store
