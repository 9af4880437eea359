#include "models/store/source/source_profile.h"

#include <limits>

namespace readerdesk::store {

bool canBeOfType(const QString& id, const QString& type) {
    static const QRegularExpression uuid(R"(\A[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\z)");
    if (type == u"text") {
        return !id.isEmpty();
    }
    if (type == u"uuid") {
        return uuid.match(id).hasMatch();
    }
    const qint64 number = id.toLongLong();
    return QString::number(number) == id &&
           (type == u"bigint" || (type == u"integer" ? std::in_range<qint32>(number) : std::in_range<qint16>(number)));
}

ReaderIds SourceProfile::possibleIds(ReaderIds ids) const {
    ids.removeIf([this](const ReaderId& id) {
        return !canBeOfType(id.text(), idType) || !idPattern.match(id.text()).hasMatch();
    });
    return ids;
}

} // namespace readerdesk::store
