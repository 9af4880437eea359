#pragma once

#include "models/core/failure.h"
#include "models/domain/desk/reply_settings.h"
#include "models/domain/reader/verdict.h"

// What a reply to a reader says, in no language yet.
namespace readerdesk {

/// A key of resources/replies/en.toml, and what its placeholders stand for.
struct ReplySentence {
    QString key;
    MaybeInstant day;
    MaybeInstant until;
    QString plan;
    qint64 amount = 0;
    QString currency;
    QString reasonKey;
    QString url;
};

using ReplyParagraph = QList<ReplySentence>;
using ReplyOutline = QList<ReplyParagraph>;

/// It states only what Stripe has confirmed, says nothing of another customer, and promises no repair that has not been
/// made.
ReplyOutline outlineReply(const Verdict& verdict, const ReaderFacts& facts, ReplySettings settings);

/// For someone whom a search did not find on the site. `absence` is its `no_such_reader`.
ReplyOutline outlineReply(const Failure& absence, const ReplySettings& settings);

} // namespace readerdesk
