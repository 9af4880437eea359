#pragma once

#include "models/workflows/session/context.h"

namespace readerdesk::workflows {

constexpr int maxReasonLength = 2000;

/// What a person gives after reading a preview.
struct Approval {
    QString reason;
    bool liveConfirmed = false;
};

/// Throws unless there is a reason, live mode was confirmed, and the login holds the role in a schema that we know.
void requireApproval(Context& context, const Approval& approval, Role needed);

/// Throws unless this login can read our schema.
void requireLedger(Context& context);

/// The part of requireApproval() that setup needs too.
void requireLiveConfirmed(bool live, bool confirmed);

/// Throws unless there is a key, of this database's mode. It makes no request.
void requireOurMode(Context& context);

/// Our endpoint. Throws a refusal if the key is of another mode, or of an account that lacks the pinned endpoint.
Endpoint requireOurAccount(Context& context);

} // namespace readerdesk::workflows
