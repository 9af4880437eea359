#include "models/domain/repair/fallback.h"

#include "models/core/text.h"

#include <QRegularExpression>

namespace readerdesk {

bool hasStatementFor(const Change& change, const Rules& rules) {
    return change.before ? rules.writes.update : rules.writes.insert;
}

QString syncCommandFor(const Change& change, const Rules& rules) {
    static const QRegularExpression plainId(QRegularExpression::anchoredPattern("[A-Za-z0-9_]+"));
    QString command = rules.vocabulary.words.syncCommand;
    for (const auto& [name, id] : {std::pair{"{{subscription}}", change.subscriptionId},
                                   {"{{customer}}", referencedId(change.object["customer"])}}) {
        if (command.contains(name) && !plainId.match(id).hasMatch()) {
            return {};
        }
        command.replace(name, id);
    }
    return command;
}

QStringList syncCommandsFor(QList<Change> changes, const Rules& rules) {
    std::ranges::stable_partition(changes, std::not_fn(&Change::revokes));
    QStringList commands;
    for (const Change& change : std::as_const(changes)) {
        commands.append(syncCommandFor(change, rules));
    }
    return distinct(commands);
}

bool lateEventsUndoRepairs(const Traits& traits) {
    return traits.writesFrom != WritesFrom::FreshRead &&
           (traits.lateEvent == LateEvent::Overwrites || traits.lateEvent == LateEvent::Unknown);
}

} // namespace readerdesk
