#pragma once

#include "models/core/parallel.h"

#include <memory>

namespace readerdesk::items {

/// Destroys a value on another thread. Freeing 100,000 rows would make the window stutter.
template <typename T>
void discard(T value) {
    auto held = std::make_shared<T>(std::move(value));
    startWork([held] { const T last = std::move(*held); });
}

} // namespace readerdesk::items
