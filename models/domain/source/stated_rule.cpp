#include "models/domain/source/stated_rule.h"

#include <QSet>

namespace readerdesk {

AccessRule StatedRule::over(const AccessRule& rest) const {
    return {statuses.value_or(rest.statuses), untilPeriodEnd.value_or(rest.untilPeriodEnd), grace.value_or(rest.grace)};
}

bool StatedRule::contradicts(const AccessRule& rule) const {
    const auto effect = [](const AccessRule& each) {
        return std::pair(QSet(each.statuses.begin(), each.statuses.end()), each.expiry(Instant()));
    };
    return effect(over(rule)) != effect(rule);
}

} // namespace readerdesk
