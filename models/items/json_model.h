#pragma once

#include <QAbstractItemModel>
#include <QJsonValue>
#include <memory>

namespace readerdesk::items {

/// A JSON value as a tree of names and values. A branch is built when something first looks into it.
class JsonModel : public QAbstractItemModel {
    Q_OBJECT

public:
    explicit JsonModel(QObject* parent = nullptr);
    ~JsonModel() override;

    void setJson(const QJsonValue& json);
    /// The first `limit` entries whose name or value holds `text`, from top to bottom.
    QModelIndexList find(const QString& text, int limit) const;
    /// "data.object.items[0].price"
    QString pathOf(const QModelIndex& index) const;
    /// A text as it is, and anything else as JSON. The invalid index gives the whole.
    QString textOf(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    struct Node;
    Node* nodeOf(const QModelIndex& index) const;
    void collect(const QModelIndex& parent, const QString& text, int limit, QModelIndexList& found) const;

    std::unique_ptr<Node> m_root;
};

} // namespace readerdesk::items
