#include "models/workflows/desk/notes.h"

#include "models/core/text.h"
#include "models/store/ledger/desk_log.h"
#include "models/workflows/session/guards.h"

namespace readerdesk::workflows {

Addressee addresseeOf(const Whom& whom) {
    if (whom.isNobody()) {
        throw Failure(*whom.absence);
    }
    return whom.found ? Addressee::of(whom.found->reader) : Addressee::of(whom.strangers.first().customer);
}

Action addNote(Context& context, const Addressee& whom, const QString& text) {
    const QString clean = QString(text).remove(QChar(0)).replace("\r\n", "\n").replace('\r', '\n').trimmed();
    if (clean.isEmpty()) {
        throw wrongUsage(Tr::tr("The note is empty."));
    }
    if (clean.size() > maxReasonLength) {
        throw wrongUsage(Tr::tr("The note is longer than %1 characters.").arg(maxReasonLength));
    }
    if (const std::optional<Failure> obstacle = whyCannotAct(context.installation(), Role::Support)) {
        throw Failure(*obstacle);
    }
    return store::recordNote(context.store(), whom, clean);
}

QList<Action> readDeskEntries(Context& context, const QStringList& customerIds) {
    return context.installation().ledgerReadable ? store::readCustomerActions(context.store(), customerIds)
                                                 : QList<Action>();
}

QList<Action> readDeskEntries(Context& context, const Whom& whom) {
    QStringList customerIds;
    for (const Stranger& each : whom.strangers) {
        customerIds.append(each.customer.id);
    }
    return readDeskEntries(context, customerIds);
}

} // namespace readerdesk::workflows
