#include "models/settings/toml_values.h"

namespace readerdesk {
namespace {

/// Invalid for the types that no setting has.
QVariant variantOfNode(const toml::node& node) {
    if (const auto* text = node.as_string()) {
        return QString::fromStdString(text->get());
    }
    if (const auto* number = node.as_integer()) {
        return static_cast<qlonglong>(number->get());
    }
    if (const auto* flag = node.as_boolean()) {
        return flag->get();
    }
    const auto* array = node.as_array();
    if (array == nullptr || !(array->empty() || array->is_homogeneous(toml::node_type::string))) {
        return {};
    }
    QStringList texts;
    for (const toml::node& element : *array) {
        texts.append(variantOfNode(element).toString());
    }
    return texts;
}

} // namespace

QVariantMap flattened(const toml::table& table, const QString& prefix) {
    QVariantMap values;
    for (const auto& [key, node] : table) {
        const QString name = prefix + QString::fromStdString(std::string(key.str()));
        if (const auto* inner = node.as_table()) {
            values.insert(flattened(*inner, name + '.'));
        } else {
            values.insert(name, variantOfNode(node));
        }
    }
    return values;
}

} // namespace readerdesk
