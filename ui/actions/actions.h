#pragma once

#include "models/workflows/session/guards.h"
#include "ui/widgets/workspace.h"

// The guarded actions. Each call opens a dialog over `parent` and returns at once. The dialog previews, asks for a
// reason and in live mode for a typed confirmation, acts, shows what happened and calls
// Workspace::announceDataChanged(). A login that may not act still sees the preview, and why it cannot go on.
namespace readerdesk::ui {

/// Up to workflows::maxResendBatch events. Afterwards it offers reconciliation for the readers where nothing moved.
void askToResend(Workspace& workspace, QWidget* parent, const QStringList& eventIds);

/// `query` is anything that the search box takes.
void askToReconcile(Workspace& workspace, QWidget* parent, const QString& query);

/// One query a reader, best their id. Repeats and empty ones are left out. More than one reader needs an engineer.
void askToReconcileReaders(Workspace& workspace, QWidget* parent, const QStringList& queries);

/// With an empty `customerId` it first asks for one.
void askToLink(Workspace& workspace, QWidget* parent, const QString& query, const QString& customerId = {});
void askToUnlink(Workspace& workspace, QWidget* parent, const QString& query, const QString& customerId);

/// An action whose preview the caller already knows.
struct SimpleAction {
    struct Answers {
        workflows::Approval approval;
        MaybeInstant until; ///< The end of the chosen day, if `untilLabel` asked for one
    };
    struct Result {
        QString text; ///< What really happened
        Tone tone = Tone::Good;
    };

    QString title;       ///< "Resolve 3 events"
    QString preview;     ///< What will change, and what will not
    QStringList items;   ///< Listed under the preview, one line each
    QString confirmText; ///< The button: "Resolve"
    Role role = Role::Engineer;
    QString untilLabel; ///< "Exempt until" adds a date field
    /// Runs on another thread, so it captures copies. It calls workflows::requireApproval() itself.
    std::function<Result(workflows::Context&, const Answers&)> work;
};

void askToRun(Workspace& workspace, QWidget* parent, SimpleAction action);

} // namespace readerdesk::ui
