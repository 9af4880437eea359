#pragma once

#include "models/domain/repair/change.h"

namespace readerdesk::ui {

class Sheet;

/// A card with the change in words, and its fields before and after.
void addChangeCard(Sheet& sheet, const Change& change, const Catalogue& catalogue, Zone zone);

} // namespace readerdesk::ui
