#pragma once

#include "models/domain/source/installation.h"
#include "models/domain/source/profile_origin.h"
#include "models/domain/source/vocabulary.h"

namespace readerdesk {

/// What can be seen and repaired on a site, by this login.
struct SourceReport {
    ProfileOrigin origin;
    Vocabulary vocabulary;
    QStringList queries;     ///< Those that the site has and this login may run
    QStringList statements;  ///< The names in [repair]
    bool hasOwnRule = false; ///< The profile asks the site's own check, row by row
    bool namesIndexes = false;
    bool ruleStated = false; ///< By the configuration, or at setup
    Installation installation;

    /// The built-in's name. Empty where a file says more.
    QString integration() const { return origin.isOwn ? QString() : origin.basedOn; }
};

} // namespace readerdesk
