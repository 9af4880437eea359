#include "models/domain/pipeline/parked.h"

#include "models/domain/repair/delivery.h"

#include <QRegularExpression>

namespace readerdesk {
namespace {

constexpr int longestSignature = 240;
constexpr int mostRememberedSignatures = 1000;

QStringList commonestFirst(const QMap<QString, qint64>& counts) {
    QStringList names = counts.keys();
    names.removeAll(QString());
    std::ranges::stable_sort(names, std::greater(), [&](const QString& name) { return counts[name]; });
    return names;
}

ParkedStep stepFor(IgnoreMeaning meaning, bool movesAccess) {
    switch (meaning) {
    case IgnoreMeaning::UnknownCustomer: return ParkedStep::LinkCustomer;
    case IgnoreMeaning::UnknownPlan: return ParkedStep::AddPlan;
    case IgnoreMeaning::Duplicate:
    case IgnoreMeaning::Terminal: return ParkedStep::Decide;
    default: return movesAccess ? ParkedStep::Reconcile : ParkedStep::Review;
    }
}

} // namespace

const ParkedGroup* ParkedTally::add(const TracedEvent& row) {
    if (row.receipt->outcome == Outcome::Handled || (row.harmless && !m_options.withHarmless)) {
        return nullptr;
    }
    Cause& cause = causeOf(row);
    cause.readers.add(row);
    if (!row.harmless) {
        m_readers.add(row);
    }
    if (row.resolution) {
        ++m_totals.resolved;
        if (!m_options.withResolved) {
            return nullptr;
        }
    }
    const bool open = !row.harmless && !row.resolution;
    const bool repaired = row.mend != Mend::None && !row.isLockedOut();
    ++m_totals.rows;
    m_totals.needsAttention = m_totals.needsAttention || open;
    m_totals.repaired += open && repaired ? 1 : 0;
    cause.hasOpenRows = cause.hasOpenRows || open;
    if (!row.harmless && (row.isLockedOut() || (open && !repaired))) {
        cause.needsWork = true;
        cause.movesAccess = cause.movesAccess || row.isLockedOut() || row.event.changesSubscription();
        cause.resendFails = cause.resendFails || row.resendHarms || m_now - row.event.created >= eventRetention;
    }
    ++cause.types[row.event.type];
    ++cause.versions[row.event.apiVersion];

    ParkedGroup& group = cause.group;
    ++group.count;
    group.firstSeen = std::min(group.firstSeen, row.receipt->receivedAt);
    group.lastSeen = std::max(group.lastSeen, row.receipt->receivedAt);
    if (group.rows.size() < rowsAlwaysKept || m_kept++ < m_options.mostRowsKept) {
        group.rows.append(row);
    }
    return &group;
}

ParkedQueue ParkedTally::queue() const {
    ParkedQueue queue = m_totals;
    queue.site = m_vocabulary;
    queue.lockedOut = m_readers.counts().lockedOut;
    for (const Cause& cause : m_causes) {
        if (cause.group.count > 0) {
            ParkedGroup& group = queue.groups.emplaceBack(cause.group);
            group.types = commonestFirst(cause.types);
            group.apiVersions = commonestFirst(cause.versions);
            group.readers = cause.readers.counts();
            group.nextStep = nextStepFor(cause);
        }
    }
    std::ranges::sort(queue.groups, {}, [](const ParkedGroup& group) {
        return std::tuple(group.harmless, -group.readers.lockedOut, group.outcome == Outcome::Ignored, -group.count,
                          group.signature);
    });
    return queue;
}

ParkedTally::Cause& ParkedTally::causeOf(const TracedEvent& row) {
    const Outcome outcome = row.receipt->outcome;
    ParkedGroup group{.number = m_causes.size(),
                      .outcome = outcome,
                      .signature = signatureOf(row),
                      .ignoreReason = outcome == Outcome::Ignored ? row.receipt->reason : QString(),
                      .harmless = row.harmless};
    if (m_causes.size() >= mostCauses && !m_numbers.contains({outcome, row.harmless, group.signature})) {
        group.signature = "<other>";
        group.ignoreReason.clear();
    }
    const std::tuple key(outcome, row.harmless, group.signature);
    if (!m_numbers.contains(key)) {
        m_numbers.insert(key, group.number);
        m_causes.append({group});
    }
    return m_causes[m_numbers.value(key)];
}

QString ParkedTally::signatureOf(const TracedEvent& row) {
    const Receipt& receipt = *row.receipt;
    if (receipt.outcome == Outcome::Unprocessed) {
        return "never finished";
    }
    if (receipt.outcome == Outcome::Ignored &&
        m_vocabulary.ignoreReasons.value(receipt.reason).meaning == IgnoreMeaning::UnhandledType) {
        return receipt.reason + ": " + row.event.type;
    }
    if (m_signatures.size() > mostRememberedSignatures) {
        m_signatures.clear();
    }
    const auto found = m_signatures.constFind(receipt.reason);
    return found != m_signatures.cend() ? *found : *m_signatures.insert(receipt.reason, errorSignature(receipt.reason));
}

ParkedStep ParkedTally::nextStepFor(const Cause& cause) const {
    if (!cause.needsWork) {
        return cause.hasOpenRows ? ParkedStep::Resolve : ParkedStep::None;
    }
    const Traits& traits = m_vocabulary.traits;
    const Outcome outcome = cause.group.outcome;
    const bool runsAgain = outcome != Outcome::Ignored && wouldRun(WebhookRow{.outcome = outcome}, traits);
    // Where success leaves no trace, a later attempt may have sent the receipt or the mail already.
    const bool mayHaveRun = traits.log == EventLog::Unfinished && !cause.movesAccess;
    if (runsAgain && !cause.resendFails && !mayHaveRun) {
        return ParkedStep::Resend;
    }
    return stepFor(m_vocabulary.ignoreReasons.value(cause.group.ignoreReason).meaning, cause.movesAccess);
}

QString errorSignature(const QString& message) {
    // A Stripe id has a digit or a capital after its prefix, which tells it from a word like in_progress.
    static const QList<std::pair<QRegularExpression, QString>> masks = {
        {QRegularExpression(R"((?<![\w.+'-])\w[\w.+'-]*@[\w-]+(?:\.[\w-]+)+)"), "<email>"},
        {QRegularExpression(R"((?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b)"), "<id>"},
        {QRegularExpression(R"(\b([a-z]{2,8})_(?=\w*[0-9A-Z])\w{6,}\b)"), "\\1_<id>"},
        {QRegularExpression(R"(\b(cus|sub|si|evt|price|prod|acct|ch|pi|pm|cs)_(?!id\b)\w+\b)"), "\\1_<id>"},
        {QRegularExpression(R"(\bin_(?=\w*[0-9A-Z])\w+\b)"), "in_<id>"},
        {QRegularExpression(R"((?i)\b0x[0-9a-f]+\b|\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{8,}\b)"), "<id>"},
        {QRegularExpression(R"((?<![A-Za-z\d])\d+(?:[.,:T/-]\d+)*Z?)"), "<n>"},
    };
    QString signature = message.trimmed().section('\n', 0, 0).left(1000).simplified();
    for (const auto& [pattern, mask] : masks) {
        signature.replace(pattern, mask);
    }
    return signature.isEmpty() ? QString("no message") : signature.left(longestSignature);
}

QString emissionDue(const WebhookRow& row, bool harmless, const Vocabulary& vocabulary) {
    if (harmless || !vocabulary.actsOn(row.event.type)) {
        return {};
    }
    // The outbox type follows the effect on the row, so an update that cancels counts as a deletion.
    const bool cancels = row.event.changesSubscription() && row.event.object()["status"].toString() == u"canceled";
    return vocabulary.actedOn.value(cancels ? "customer.subscription.deleted" : row.event.type);
}

} // namespace readerdesk
