#include "ui/actions/change_card.h"

#include "models/core/text.h"
#include "models/wording/repair/repair_text.h"
#include "ui/widgets/sheet.h"

namespace readerdesk::ui {

void addChangeCard(Sheet& sheet, const Change& change, const Catalogue& catalogue, Zone zone) {
    Sheet* card = sheet.addCard(change.revokes() ? std::optional(Tone::Warning) : std::nullopt);
    card->addHeading(changeText(change, catalogue, zone));
    card->addFields(changeFields(change, catalogue, zone));
    card->addAside(Tr::tr("%1 · reason code %2").arg(change.subscriptionId, change.reasonCode));
}

} // namespace readerdesk::ui
