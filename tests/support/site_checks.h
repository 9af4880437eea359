#pragma once

#include "tests/support/publisher.h"

// What the test of each built-in profile checks. A failed check fails the test that calls it.
namespace readerdesk::testing {

/// The profile that a new session comes to.
const store::SourceProfile& profileOf(Publisher& w, const QString& login = sandbox::Cluster::onlooker);

/// The site's side of the one reader that `query` finds.
StoredFacts storedFactsOf(Publisher& w, const QString& query);

/// Whether any of the reader's rows gives access, as the profile reads them.
bool readsAsGranting(Publisher& w, const QString& query);

/// The site is recognised, and over a subscription's life its rows and its access are read as the site has them.
void checkReading(Publisher& w, const QString& integration, const QStringList& variants = {});

/// With the profile's indexes, no step of opening a reader reads a table through.
void checkLookUpsUseIndexes(Publisher& w);

} // namespace readerdesk::testing
