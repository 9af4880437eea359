#pragma once

#include "models/core/names.h"

namespace readerdesk {

/// How something reads at a glance. The window shows it by icon and word as well as by colour.
enum class Tone { Neutral, Good, Warning, Problem };

constexpr Name nameOf(Tone value) {
    using enum Tone;
    switch (value) {
    case Neutral: return {"info", "Note"};
    case Good: return {"ok", "Fine"};
    case Warning: return {"warning", "Warning"};
    case Problem: return {"problem", "Problem"};
    }
    return {};
}

} // namespace readerdesk
