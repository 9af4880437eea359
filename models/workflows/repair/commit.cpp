#include "models/workflows/repair/commit.h"

#include "models/core/failure.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/repair/repair_text.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

void writeAndLog(const Context& context, const ReaderId& readerId, const Comparison& decided,
                 const store::Authority& authority) {
    const std::string reader = readerId.text().toStdString();
    try {
        store::writeRepairs(context.store(), readerId, decided, holdsJson(decided.held), authority);
    } catch (const Failure& failure) {
        spdlog::warn("repair of reader {}: {}", reader, nameOf(failure.code).code);
        throw;
    }
    spdlog::info("reconciled reader {}: {} changed, {} held", reader, decided.changes.size(), decided.held.size());
    for (const Change& change : decided.changes) {
        spdlog::info("{} {}: {}", nameOf(change.kind).code, change.subscriptionId.toStdString(),
                     change.reasonCode.toStdString());
    }
    for (const Hold& hold : decided.held) {
        spdlog::info("held {}: {}", hold.subscriptionId.toStdString(), nameOf(hold.reason()).code);
    }
}

} // namespace

Comparison commitRepairs(const Context& context, const ReaderId& readerId, Comparison decided,
                         const store::Authority& authority) {
    try {
        writeAndLog(context, readerId, decided, authority);
        return decided;
    } catch (const Failure& failure) {
        // An unlink without its endings would leave the access with the wrong reader.
        if (!failure.isAnyOf({FailureCode::ChangedMeanwhile, FailureCode::Exempt, FailureCode::Blocked}) ||
            !authority.unlinking.isEmpty() || !authority.decision.isEmpty()) {
            throw;
        }
    }
    decided = allHeld(std::move(decided), Obstacle::Moved);
    writeAndLog(context, readerId, decided, authority);
    return decided;
}

QJsonArray holdsJson(const QList<Hold>& held) {
    QJsonArray json;
    for (const Hold& hold : held) {
        json.append(toJson(hold, holdText(hold, {})));
    }
    return json;
}

} // namespace readerdesk::workflows
