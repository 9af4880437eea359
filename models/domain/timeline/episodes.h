#pragma once

#include "models/domain/timeline/timeline.h"

namespace readerdesk {

/// What came of one thing that happened: a renewal with its payment and its change, or a repair with its changes. Each
/// number is a place in Timeline::entries.
struct Episode {
    QList<qsizetype> entries;         ///< Newest first
    qsizetype head = 0;               ///< What it is about
    qsizetype telling = 0;            ///< Its first worst problem, or else its head
    std::optional<qsizetype> payment; ///< The latest word on an invoice, where that is not the head
    bool lostAccess = false;
    bool gaveAccess = false; ///< By someone's action or repair
};

/// Newest first, with every entry in exactly one. None holds two of Stripe's changes to a subscription or two things
/// that staff did, so a closed line hides neither.
QList<Episode> episodesOf(const Timeline& timeline);

} // namespace readerdesk
