#pragma once

namespace readerdesk {

/// What Readerdesk has a statement for on this site.
struct Writes {
    bool update = true;
    bool insert = true;
    bool link = false; ///< A link is also written to the site's own tables
    bool plan = true;  ///< The update writes any plan that it is given, and not only Stripe's
};

} // namespace readerdesk
