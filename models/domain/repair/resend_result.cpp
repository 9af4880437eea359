#include "models/domain/repair/resend_result.h"

#include <algorithm>

namespace readerdesk {

bool Sighting::hasArrived(const ResendItem& item) const {
    const auto stampOf = [](const WebhookRow& each) {
        return std::tuple(each.outcome, each.receivedAt, each.processedAt);
    };
    return written ||
           (row && row->outcome != Outcome::Unprocessed && (!item.row || stampOf(*item.row) != stampOf(*row)));
}

bool rowsShow(const QList<SubscriptionRow>& rows, const Change& write, const Rules& rules) {
    const SubscriptionRow* row = RowIndex(rows, rules).of({.id = write.subscriptionId});
    if (!row || rules.access.grants(*row, rules.now) != rules.access.grants(write.after, rules.now)) {
        // A correction is no less made for the site's own rule going on as it did.
        return row && write.kind == ChangeKind::Correct && row->state == write.after;
    }
    if (rules.keepsOnlyAFlag() || (row->state.isCanceled() && write.after.isCanceled())) {
        return true;
    }
    // The site may fill a field in its own way, so it is enough that the row has moved where it had to.
    const QList<Field> differing = differingFields(row->state, write.after);
    const QList<Field> due = write.before ? differingFields(write.before->state, write.after) : QList{Field::Status};
    return !differing.contains(Field::Status) &&
           (due.isEmpty() || std::ranges::any_of(due, [&](Field field) { return !differing.contains(field); }));
}

std::optional<ResendResult> observeResend(const ResendItem& item, const Sighting& seen, const Vocabulary& vocabulary) {
    if (seen.written && !vocabulary.hasOutbox) {
        return ResendResult::Applied;
    }
    if (!seen.row || !seen.hasArrived(item)) {
        return std::nullopt;
    }
    switch (seen.row->outcome) {
    case Outcome::Handled: break;
    case Outcome::Ignored: return ResendResult::Ignored;
    case Outcome::Failed: return ResendResult::Failed;
    case Outcome::Unprocessed: return std::nullopt;
    }
    if (vocabulary.hasOutbox) {
        return seen.outboxType.isEmpty() ? ResendResult::Unchanged : ResendResult::Applied;
    }
    // A log may call an event handled before its job has run.
    if (item.expectedWrite() && item.assessment.prediction->sure) {
        return std::nullopt;
    }
    return item.event.changesSubscription() ? ResendResult::Unchanged : ResendResult::Applied;
}

} // namespace readerdesk
