#include "tests/support/habits.h"

namespace readerdesk::testing {

Rules rulesWith(Habits habits) {
    Rules rules{.access = {.statuses = {"trialing", "active"}},
                .catalogue = Catalogue::of({}, false),
                .vocabulary = {.actedOn = {{"customer.subscription.created", {}},
                                           {"customer.subscription.updated", {}},
                                           {"customer.subscription.deleted", {}},
                                           {"invoice.paid", {}}},
                               .stores = valuesOf<Field>()},
                .now = Story::day(32)};
    Traits& traits = rules.vocabulary.traits;
    switch (habits) {
    case Habits::Mirror:
    case Habits::Queue:
        traits = {.writesFrom = WritesFrom::FreshRead,
                  .log = habits == Habits::Mirror ? EventLog::All : EventLog::Unfinished,
                  .lateEvent = LateEvent::Harmless,
                  .sameSecond = LateEvent::Harmless,
                  .rerunsHandled = habits == Habits::Queue,
                  .updateWithoutRow = UpdateWithoutRow::MakesRow};
        break;
    case Habits::Overwriter:
    case Habits::Checkouts:
        traits = {.writesFrom = WritesFrom::Payload,
                  .periodFrom = habits == Habits::Checkouts ? PeriodFrom::Items : PeriodFrom::Either,
                  .lateEvent = LateEvent::Overwrites,
                  .sameSecond = LateEvent::Overwrites,
                  .updateWithoutRow =
                      habits == Habits::Checkouts ? UpdateWithoutRow::OverwritesAnother : UpdateWithoutRow::MakesRow,
                  .creationOverwrites = false};
        rules.vocabulary.stores = habits == Habits::Checkouts
                                      ? QList{Field::Status, Field::PeriodStart, Field::PeriodEnd}
                                      : QList{Field::Status, Field::Plan};
        break;
    case Habits::Marker:
        traits = {.writesFrom = WritesFrom::Payload,
                  .lateEvent = LateEvent::Dropped,
                  .sameSecond = LateEvent::Dropped,
                  .updateWithoutRow = UpdateWithoutRow::MakesRow,
                  .deletionMakesRow = true};
        break;
    case Habits::Team:
    case Habits::Flag:
        traits.oneRowPerReader = true;
        rules.vocabulary.stores = habits == Habits::Team ? QList{Field::Status} : QList<Field>();
        break;
    }
    return rules;
}

} // namespace readerdesk::testing
