#include "models/domain/repair/ledger.h"

namespace readerdesk {

Tone resultTone(const Stored<ActionResult>& result) {
    return result.known() ? nameOf(*result.known()).tone : Tone::Neutral;
}

} // namespace readerdesk
