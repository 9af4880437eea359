#include "models/store/source/shared_json.h"

#include <QJsonArray>
#include <QJsonObject>

namespace readerdesk::store {
namespace {

/// `container` with each part passed through sharingWith(). `modelOf` gives the model's part for an iterator.
template <typename Container, typename ModelOf>
Container withSharedParts(Container container, ModelOf modelOf) {
    for (auto part = container.begin(); part != container.end(); ++part) {
        if (part->isObject() || part->isArray()) {
            *part = sharingWith(*part, modelOf(part, part - container.begin()));
        }
    }
    return container;
}

} // namespace

QJsonValue sharingWith(const QJsonValue& value, const QJsonValue& model) {
    if (value == model) {
        return model;
    }
    if (value.isObject() && model.isObject()) {
        return withSharedParts(value.toObject(), [&](const auto& part, qsizetype) { return model[part.key()]; });
    }
    if (value.isArray() && model.isArray()) {
        return withSharedParts(value.toArray(), [&](const auto&, qsizetype position) { return model[position]; });
    }
    return value;
}

} // namespace readerdesk::store
