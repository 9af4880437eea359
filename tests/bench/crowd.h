#pragma once

#include "tests/support/publisher.h"

namespace readerdesk::testing {

/// Subscribers who differ only in their ids, their addresses and when Stripe made their subscriptions.
struct Crowd {
    QString name; ///< Letters that no other crowd's name holds
    int count = 0;
    bool lostAPayment = false; ///< The site has them as unpaid, and never heard that they paid
    bool logged = true;        ///< Each has a full-sized row in the site's log, if it keeps one
};

/// Enrols two through the site's own code, and copies their rows inside PostgreSQL, which is many times quicker.
/// The account grew over eight years, and a fiftieth of it was imported in one second.
void addCrowd(Publisher& w, const Crowd& crowd);

/// Runs `sql` for both halves of a range side by side. Its $1 and $2 are a half's first number and its end.
void runInHalves(Publisher& w, const QString& sql, int first, int end, const QVariantList& further = {});

/// Payloads that are written from now on get lz4, which loads several times faster than PostgreSQL's default.
void compressQuickly(Publisher& w);

} // namespace readerdesk::testing
