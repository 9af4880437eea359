#pragma once

#include "models/domain/pipeline/traced_event.h"

#include <QMap>

namespace readerdesk {

/// What an engineer does about one cause.
enum class ParkedStep { None, Resend, Reconcile, AddPlan, LinkCustomer, Decide, Review, Resolve };

constexpr Name nameOf(ParkedStep value) {
    using enum ParkedStep;
    switch (value) {
    case None: return {"none", "Nothing to do"};
    case Resend: return {"resend", "Resend"};
    case Reconcile: return {"reconcile", "Reconcile the readers"};
    case AddPlan: return {"add_plan", "Add the plan, then reconcile"};
    case LinkCustomer: return {"link_customer", "Link the customer"};
    case Decide: return {"escalate", "Decide, reader by reader"};
    case Review: return {"review", "Check, then resolve"};
    case Resolve: return {"resolve", "Repaired: resolve"};
    }
    return {};
}

/// Rows that are parked for one cause.
struct ParkedGroup {
    qsizetype number = 0; ///< Tells it from the others of one reading
    Outcome outcome = Outcome::Failed;
    QString signature;
    QString ignoreReason;
    bool harmless = false; ///< The site was right to ignore them
    qint64 count = 0;
    QList<TracedEvent> rows; ///< The first that were added, which may be fewer than `count`
    Instant firstSeen = Instant::max();
    Instant lastSeen = Instant::min();
    QStringList types;
    QStringList apiVersions;
    ReaderCounts readers; ///< Of its resolved rows too
    ParkedStep nextStep = ParkedStep::None;
};

struct ParkedQueue {
    QList<ParkedGroup> groups; ///< Those that lock most readers out first
    qint64 rows = 0;
    qint64 lockedOut = 0; ///< Readers, of resolved rows too
    qint64 resolved = 0;  ///< Rows that are resolved, whether shown or not
    qint64 repaired = 0;  ///< Open rows that are mended, and whose reader is not locked out
    bool needsAttention = false;
    Vocabulary site;
};

struct ParkedOptions {
    bool withHarmless = false;
    bool withResolved = false;
    qint64 mostRowsKept = 0; ///< In all, beyond the first few of each group. Every row is counted
};

/// Groups any number of rows, one at a time.
class ParkedTally {
public:
    static constexpr qsizetype rowsAlwaysKept = 20;
    /// Errors that masking cannot bring together then share one group.
    static constexpr qsizetype mostCauses = 1000;

    ParkedTally(Vocabulary vocabulary, const ParkedOptions& options, Instant now)
        : m_vocabulary(std::move(vocabulary)), m_options(options), m_now(now) {}

    /// Takes a traced row. Gives its group so far, until the next call, or null if the options leave the row out.
    const ParkedGroup* add(const TracedEvent& row);
    ParkedQueue queue() const;

private:
    struct Cause {
        ParkedGroup group;
        ReaderTally readers;
        QMap<QString, qint64> types;
        QMap<QString, qint64> versions;
        bool hasOpenRows = false;
        bool needsWork = false;   ///< An open row is not repaired, or a reader is locked out
        bool movesAccess = false; ///< That work is about access
        bool resendFails = false; ///< A row that needs it is too old to resend, or its payload could do harm
    };

    Cause& causeOf(const TracedEvent& row);
    QString signatureOf(const TracedEvent& row);
    ParkedStep nextStepFor(const Cause& cause) const;

    Vocabulary m_vocabulary;
    ParkedOptions m_options;
    Instant m_now;
    ParkedQueue m_totals;
    ReaderTally m_readers;
    QList<Cause> m_causes;
    QMap<std::tuple<Outcome, bool, QString>, qsizetype> m_numbers;
    QHash<QString, QString> m_signatures; ///< By message, since masking is slow
    qint64 m_kept = 0;
};

/// The first line of an error, with ids, addresses and numbers masked.
QString errorSignature(const QString& message);

/// The outbox type that this row should have caused, or nothing if none was due.
QString emissionDue(const WebhookRow& row, bool harmless, const Vocabulary& vocabulary);

} // namespace readerdesk
