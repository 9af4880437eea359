#include "models/wording/pipeline/traced_event_text.h"

namespace readerdesk {

QString lockedOutText(const ReaderCounts& counts) {
    if (counts.lockedOut == 0) {
        return counts.atLeast ? Tr::tr("The list is incomplete, so readers may be locked out unseen.")
                              : Tr::tr("None of their readers is locked out now.");
    }
    if (counts.atLeast) {
        return Tr::tr("At least %Ln of their readers are locked out now.", nullptr, counts.lockedOut);
    }
    return Tr::tr("%Ln of their readers are locked out now.", nullptr, counts.lockedOut);
}

QString sequelText(const TracedEvent& traced) {
    if (traced.resolution) {
        return Tr::tr("Resolved");
    }
    if (traced.mend == Mend::None || traced.isLockedOut()) {
        return {};
    }
    return traced.mend == Mend::Repair ? Tr::tr("Harmless: repaired") : Tr::tr("Harmless: overtaken");
}

QString personText(const TracedEvent& traced) {
    return traced.readerEmail.isEmpty() ? traced.person() : traced.readerEmail;
}

} // namespace readerdesk
