#pragma once

#include "models/domain/desk/escalations.h"
#include "models/items/table.h"

namespace readerdesk::items {

struct EscalationLine {
    Escalation escalation;
    Duration waited{};
    std::optional<VerdictBrief> verdict; ///< Once it has been checked
    MaybeInstant checkedAt;

    EscalationState state() const {
        return escalationState(escalation.verdictThen(), verdict.value_or(VerdictBrief()));
    }
};

QList<Column<EscalationLine>> openEscalationColumns();
QList<Column<EscalationLine>> closedEscalationColumns();

} // namespace readerdesk::items
