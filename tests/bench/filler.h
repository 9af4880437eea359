#pragma once

#include "tests/support/publisher.h"

namespace readerdesk::testing {

/// Copies of two full-sized events, made inside PostgreSQL: playing a million through billing would take hours.
class Filler {
public:
    explicit Filler(Publisher& w);

    /// Adds webhook rows of new readers, 50 each. With `parked`, they failed on one of twenty errors.
    void addRows(int count, bool parked = false);
    /// Adds webhook rows to the one reader whose events the copies are made of.
    void addRowsToModelReader(int count);
    const sandbox::Reader& modelReader() const { return m_model.reader; }

private:
    void copyEvents(int count, int readers, bool parked);

    Publisher* m_world;
    sandbox::Lapse m_model;
    QStringList m_originals;
    int m_rows = 0;
    int m_readers = 0;
};

} // namespace readerdesk::testing
