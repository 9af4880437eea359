#pragma once

#include "models/domain/reader/verdict.h"
#include "models/domain/source/installation.h"

namespace readerdesk {

/// A button beside the verdict.
struct Offer {
    enum class Step { Resend, Reconcile, Link, Escalate, Reply, CheckAgain, Decide, Courtesy };

    Step step = Step::Escalate;
    bool allowed = true; ///< False if this login can only preview the step
};

/// The verdict's next step as this login can take it, the best first. Where there is something to do, one always works.
QList<Offer> offersFor(const Verdict& verdict, const Installation& installation);

} // namespace readerdesk
