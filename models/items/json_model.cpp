#include "models/items/json_model.h"

#include "models/core/time.h"
#include "models/items/roles.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace readerdesk::items {

struct JsonModel::Node {
    Node* parent = nullptr;
    int row = 0;
    QString name;
    QJsonValue value;
    std::vector<Node> built;

    int size() const { return value.isArray() ? value.toArray().size() : value.toObject().size(); }

    Node* child(int position) {
        if (built.empty()) {
            const QJsonObject object = value.toObject();
            for (auto entry = object.begin(); entry != object.end(); ++entry) {
                built.push_back({this, static_cast<int>(built.size()), entry.key(), entry.value()});
            }
            for (const auto& element : value.toArray()) {
                built.push_back({this, static_cast<int>(built.size()), QString("[%1]").arg(built.size()), element});
            }
        }
        return &built.at(position);
    }

    QString scalarText() const { return value.isNull() ? "null" : value.toVariant().toString(); }

    QString summary() const {
        if (value.isArray()) {
            return Tr::tr("%Ln items", nullptr, size());
        }
        if (value.isObject()) {
            return Tr::tr("%Ln fields", nullptr, size());
        }
        return scalarText();
    }

    /// Stripe writes times as Unix seconds, which nobody can read.
    QString timeText() const {
        const bool namedLikeATime = name == "created" || name.endsWith("_at") || name.endsWith("start") ||
                                    name.endsWith("end") || name.endsWith("date");
        const qint64 seconds = value.toInteger();
        return namedLikeATime && seconds > 1'000'000'000 && seconds < 10'000'000'000 ? isoText(fromUnix(seconds))
                                                                                     : QString();
    }
};

JsonModel::JsonModel(QObject* parent) : QAbstractItemModel(parent), m_root(std::make_unique<Node>()) {}

JsonModel::~JsonModel() = default;

void JsonModel::setJson(const QJsonValue& json) {
    beginResetModel();
    const bool isScalar = json.isString() || json.isDouble() || json.isBool();
    m_root = std::make_unique<Node>(Node{.value = isScalar ? QJsonArray{json} : json});
    endResetModel();
}

QModelIndexList JsonModel::find(const QString& text, int limit) const {
    QModelIndexList found;
    if (!text.isEmpty()) {
        collect({}, text, limit, found);
    }
    return found;
}

void JsonModel::collect(const QModelIndex& parent, const QString& text, int limit, QModelIndexList& found) const {
    for (int row = 0, rows = rowCount(parent); row < rows && found.size() < limit; ++row) {
        const QModelIndex entry = index(row, 0, parent);
        const Node* node = nodeOf(entry);
        if (node->name.contains(text, Qt::CaseInsensitive) ||
            (node->size() == 0 && node->scalarText().contains(text, Qt::CaseInsensitive))) {
            found.append(entry);
        }
        collect(entry, text, limit, found);
    }
}

QString JsonModel::pathOf(const QModelIndex& index) const {
    QString path;
    for (const Node* node = nodeOf(index); node->parent != nullptr; node = node->parent) {
        const bool dotted = node->parent->parent != nullptr && node->parent->value.isObject();
        path.prepend(dotted ? '.' + node->name : node->name);
    }
    return path;
}

QString JsonModel::textOf(const QModelIndex& index) const {
    const Node* node = nodeOf(index);
    if (node->value.isObject()) {
        return QJsonDocument(node->value.toObject()).toJson();
    }
    return node->value.isArray() ? QJsonDocument(node->value.toArray()).toJson() : node->scalarText();
}

QModelIndex JsonModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeOf(parent)->child(row)) : QModelIndex();
}

QModelIndex JsonModel::parent(const QModelIndex& child) const {
    Node* above = nodeOf(child)->parent;
    return above == nullptr || above == m_root.get() ? QModelIndex() : createIndex(above->row, 0, above);
}

int JsonModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : nodeOf(parent)->size();
}

int JsonModel::columnCount(const QModelIndex& /*parent*/) const {
    return 2;
}

QVariant JsonModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const Node* node = nodeOf(index);
    if (index.column() == 0) {
        return role == Qt::DisplayRole ? node->name : plainToolTip(pathOf(index));
    }
    const QString time = node->timeText();
    const QString text = time.isEmpty() ? node->summary() : QString("%1 (%2)").arg(node->summary(), time);
    return role == Qt::DisplayRole ? text.left(400).simplified() : plainToolTip(text);
}

QVariant JsonModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == 0 ? tr("Field") : tr("Value");
}

JsonModel::Node* JsonModel::nodeOf(const QModelIndex& index) const {
    return index.isValid() ? static_cast<Node*>(index.internalPointer()) : m_root.get();
}

} // namespace readerdesk::items
