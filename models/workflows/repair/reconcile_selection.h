#pragma once

#include "models/workflows/repair/reconcile_reader.h"

// Readers whom someone has picked, reconciled one after another.
namespace readerdesk::workflows {

constexpr int maxSelectedReaders = 1000;

struct SelectedReader {
    QString query;
    std::optional<Reconciliation> reconciliation;
    std::optional<Failure> failure; ///< Why it was not previewed, or not applied
};

struct Selection {
    QList<SelectedReader> readers;
    std::optional<Failure> blocked; ///< Why this login could not apply it. More than one reader needs an engineer
};

/// Trouble with one of several readers is noted on them. It throws when nobody could be read.
Selection previewSelection(Context& context, const QStringList& queries);

/// With several readers neither a failure nor a stop request throws: the result says who was done.
QList<SelectedReader> applySelection(Context& context, QList<SelectedReader> previewed, const Approval& approval);

/// The queries of those who were not done, or who changed between the preview and the write.
QStringList worthAnotherTry(const QList<SelectedReader>& readers);

} // namespace readerdesk::workflows
