#pragma once

#include "app/sandbox/http/message.h"
#include "app/sandbox/stripe/object_store.h"

// What a request's parameters select, paging aside. Both throw a Refusal for what Stripe would refuse.
namespace readerdesk::sandbox {

ObjectStore::Selection listSelection(const QString& kind, const HttpRequest& request);
/// Clauses on email, name and metadata, joined by OR or by AND.
ObjectStore::Selection searchSelection(const QString& kind, const HttpRequest& request);

} // namespace readerdesk::sandbox
