#include "ui/widgets/payload_view.h"

#include "ui/widgets/labels.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QTreeView>

namespace readerdesk::ui {

PayloadView::PayloadView(QWidget* parent)
    : QWidget(parent), m_search(named(new QLineEdit, "payloadSearch", tr("Find in the payload"))),
      m_count(muted(plainLabel())), m_tree(named(new QTreeView, "payloadTree", tr("Payload"))) {
    m_search->setPlaceholderText(tr("Find a field or a value"));
    m_tree->setModel(m_model);
    m_tree->setUniformRowHeights(true);
    m_tree->setAlternatingRowColors(true);
    m_tree->setIndentation(14);
    m_tree->header()->resizeSection(0, fontMetrics().averageCharWidth() * 32);
    m_tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    addCopyAction(tr("Copy value"), QKeySequence::Copy, [this] { return m_model->textOf(m_tree->currentIndex()); });
    addCopyAction(tr("Copy path"), {}, [this] { return m_model->pathOf(m_tree->currentIndex()); });
    addCopyAction(tr("Copy the whole payload"), {}, [this] { return m_model->textOf({}); });

    auto* top = new QHBoxLayout;
    top->addWidget(m_search, 1);
    top->addWidget(m_count);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(m_tree, 1);

    connect(m_search, &QLineEdit::textChanged, this, &PayloadView::search);
    connect(m_search, &QLineEdit::returnPressed, this, [this] { showMatch(m_match + 1); });
}

void PayloadView::setPayload(const QJsonValue& payload) {
    m_model->setJson(payload);
    // What an event is about lies in data.object.
    QModelIndex branch;
    for (const char* name : {"data", "object"}) {
        branch = m_model->match(m_model->index(0, 0, branch), Qt::DisplayRole, name, 1, Qt::MatchExactly).value(0);
        m_tree->expand(branch);
    }
    search();
}

void PayloadView::addCopyAction(const QString& text, const QKeySequence& shortcut,
                                const std::function<QString()>& read) {
    m_tree->addAction(text, shortcut, this, [read] { QApplication::clipboard()->setText(read()); })
        ->setShortcutContext(Qt::WidgetShortcut);
}

void PayloadView::search() {
    constexpr int mostMatches = 999;
    const QString text = m_search->text().trimmed();
    m_matches = m_model->find(text, mostMatches);
    m_count->setText(tr("No match"));
    m_count->setHidden(text.isEmpty());
    showMatch(0);
}

void PayloadView::showMatch(qsizetype position) {
    if (m_matches.isEmpty()) {
        return;
    }
    m_match = position % m_matches.size();
    m_count->setText(tr("%1 of %2").arg(m_match + 1).arg(m_matches.size()));
    m_tree->setCurrentIndex(m_matches.at(m_match));
    m_tree->scrollTo(m_matches.at(m_match));
}

} // namespace readerdesk::ui
