#pragma once

#include <QJsonObject>

namespace readerdesk::sandbox {

/// One version on each side of 2025-03-31, when periods moved to the items and an invoice's subscription to `parent`.
inline constexpr auto oldApiVersion = "2024-06-20";
inline constexpr auto newApiVersion = "2026-04-22.dahlia";

struct Rendering {
    QString version = oldApiVersion;
    bool live = false;
    int embeddedItems = 10; ///< A subscription shows this many items, and `has_more` if there are others.
};

/// The full-sized form of a kept object: the fields that it lacks are added from stripe-defaults.json, and it is put
/// in the version's shape. An event keeps its own `api_version`.
QJsonObject render(const QJsonObject& object, const Rendering& how = {});

} // namespace readerdesk::sandbox
