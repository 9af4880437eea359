#pragma once

#include "models/core/text.h"
#include "models/domain/reader/query.h"
#include "models/wording/phrases.h"
#include "models/workflows/repair/reconcile_selection.h"
#include "ui/actions/actions.h"
#include "ui/widgets/state_pane.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wrapping.h"

#include <QAction>
#include <QBoxLayout>

namespace readerdesk::ui {

/// A table of values that each have a `reader`, under a caption and the buttons that act on the selected ones.
template <typename T>
class ReaderList : public StatePane {
public:
    using Rows = QList<T>;

    ReaderList(Workspace& workspace, const QString& name, const QString& spokenName,
               const QList<items::Column<T>>& columns)
        : ReaderList(workspace, name, spokenName, columns, new QWidget) {}

    /// A button and an entry of the context menu. `whyNot` is asked only when something is selected.
    QPushButton* addControl(const QString& name, const QString& text, const std::function<QString(const Rows&)>& whyNot,
                            const std::function<void(const Rows&)>& run) {
        QPushButton* made = button(m_table->objectName() + name, text);
        QAction* action = m_table->addAction(text, this, [this, run] { run(selected()); });
        m_header->insertWidget(m_header->count() - 1, made);
        const auto follow = [this, made, action, whyNot] {
            const QString unfit = whySelectionIsUnfit();
            enableUnless(made, unfit.isEmpty() ? whyNot(selected()) : unfit);
            action->setEnabled(made->isEnabled());
            action->setToolTip(made->toolTip());
        };
        connect(made, &QPushButton::clicked, action, &QAction::trigger);
        connect(m_table, &TableView::selectedRowsChanged, this, follow);
        connect(m_workspace, &Workspace::installationChanged, this, follow);
        follow();
        return made;
    }

    /// Opens the guarded reconciliation of the selected rows' readers. `code` is a row's cause, or why it is held.
    QPushButton* addRepairControl(const QString& name, const QString& text, QString T::* code) {
        return addControl(
            name, text,
            [this, code](const Rows& rows) {
                const qsizetype readers = readersToRepair(rows, code).size();
                if (readers > 0) {
                    return m_workspace->whyDisabled(readers > 1 ? Role::Engineer : Role::Support);
                }
                return rows.size() == 1 ? Tr::tr("The site has no reader for this. Link the customer to one first.")
                                        : Tr::tr("Each of these needs a decision or a link. Take them one at a time.");
            },
            [this, code](const Rows& rows) {
                const QStringList readers = readersToRepair(rows, code);
                if (const qsizetype left = rows.size() - readers.size(); left > 0) {
                    m_workspace->say(Tr::tr("Left out %Ln rows that need a decision or a link.", nullptr, left));
                }
                askToReconcileReaders(*m_workspace, window(), readers);
            });
    }

    void present(Rows rows, const QString& caption) {
        m_model->setRows(std::move(rows));
        m_caption->setText(caption);
        showContent();
    }

    Rows selected() const { return m_model->at(m_table->selectedRows()); }
    TableView& table() const { return *m_table; }
    void addBelow(QWidget* widget) { m_column->addWidget(widget); }

private:
    ReaderList(Workspace& workspace, const QString& name, const QString& spokenName,
               const QList<items::Column<T>>& columns, QWidget* content)
        : StatePane(content), m_workspace(&workspace), m_model(new items::ListModel<T>(columns, this)),
          m_table(new TableView(workspace, m_model, name, spokenName)), m_column(new QVBoxLayout(content)) {
        named(this, name + "State", spokenName);
        m_table->identifyRowsBy({"reader", "subscription"});
        m_caption->setObjectName(name + "Caption");
        m_header->addWidget(m_caption, 1);
        m_header->addWidget(m_table->makeExportButton());
        setContentsMargins(0, partSpacing, 0, 0);
        m_column->setContentsMargins({});
        m_column->addLayout(m_header);
        m_column->addWidget(m_table, 1);
        const auto open = [this](const T& row) {
            m_workspace->openReader(row.reader.id.isEmpty() ? row.reader.customerId : queryFor(row.reader.id));
        };
        addControl(
            "Open", Tr::tr("Open reader"),
            [](const Rows& rows) { return rows.size() == 1 ? QString() : Tr::tr("Select just one row."); },
            [open](const Rows& rows) { open(rows.first()); });
        connect(m_table, &TableView::rowActivated, this, [this, open](int row) { open(m_model->at(row)); });
    }

    /// A decision, such as to revive what staff have canceled, is never made in a batch.
    static QStringList readersToRepair(const Rows& rows, QString T::* code) {
        QStringList ids;
        for (const T& row : rows) {
            if (!row.reader.id.isEmpty() && (rows.size() == 1 || row.*code != codeOf(HoldReason::NeedsDecision))) {
                ids.append(queryFor(row.reader.id));
            }
        }
        return ids;
    }

    QString whySelectionIsUnfit() const {
        const qsizetype count = m_table->selectedRows().size();
        if (count > workflows::maxSelectedReaders) {
            return Tr::tr("Select at most %1 rows at a time.").arg(numberText(workflows::maxSelectedReaders));
        }
        return count == 0 ? Tr::tr("Select rows first. Ctrl+A selects them all.") : QString();
    }

    Workspace* m_workspace;
    items::ListModel<T>* m_model;
    TableView* m_table;
    QVBoxLayout* m_column;
    QHBoxLayout* m_header = new WrappingRow;
    QLabel* m_caption = paragraph();
};

} // namespace readerdesk::ui
