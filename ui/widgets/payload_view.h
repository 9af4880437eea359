#pragma once

#include "models/items/json_model.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTreeView;

namespace readerdesk::ui {

/// A JSON payload as a tree, with a search box. Enter goes to the next match; values and paths can be copied.
class PayloadView : public QWidget {
    Q_OBJECT

public:
    explicit PayloadView(QWidget* parent = nullptr);
    void setPayload(const QJsonValue& payload);

private:
    void addCopyAction(const QString& text, const QKeySequence& shortcut, const std::function<QString()>& read);
    void search();
    void showMatch(qsizetype position);

    items::JsonModel* m_model = new items::JsonModel(this);
    QLineEdit* m_search;
    QLabel* m_count;
    QTreeView* m_tree;
    QModelIndexList m_matches;
    qsizetype m_match = 0;
};

} // namespace readerdesk::ui
