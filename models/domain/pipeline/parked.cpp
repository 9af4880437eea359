#include "models/domain/pipeline/parked.h"

#include "models/wording/source/fields.h"

#include <QMap>
#include <QRegularExpression>

namespace readerdesk {
namespace {

constexpr int longestSignature = 240;
constexpr int mostRememberedSignatures = 1000;

QString parkedCause(const TracedEvent& row, const Vocabulary& vocabulary, QHash<QString, QString>& known) {
    const Receipt& receipt = *row.receipt;
    if (receipt.outcome == Outcome::Unprocessed) {
        return "never finished";
    }
    if (receipt.outcome == Outcome::Ignored &&
        vocabulary.ignoreReasons.value(receipt.reason).meaning == IgnoreMeaning::UnhandledType) {
        return receipt.reason + ": " + row.event.type;
    }
    if (known.size() > mostRememberedSignatures) {
        known.clear();
    }
    const auto found = known.constFind(receipt.reason);
    return found != known.cend() ? *found : *known.insert(receipt.reason, errorSignature(receipt.reason));
}

QStringList commonestFirst(const QMap<QString, qint64>& counts) {
    QStringList names = counts.keys();
    names.removeAll(QString());
    std::ranges::stable_sort(names, std::greater(), [&](const QString& name) { return counts[name]; });
    return names;
}

/// By outcome, harmlessness and signature.
using RowsByCause = QMap<std::tuple<Outcome, bool, QString>, QList<TracedEvent*>>;

QList<ParkedGroup> moveIntoGroups(QList<TracedEvent> rows, const RowsByCause& byCause) {
    QList<ParkedGroup> groups;
    std::optional<qsizetype> flood;
    for (const auto& [cause, members] : byCause.asKeyValueRange()) {
        const auto& [outcome, harmless, signature] = cause;
        ParkedGroup& group =
            groups.emplaceBack(ParkedGroup{.outcome = outcome, .signature = signature, .harmless = harmless});
        if (2 * members.size() > rows.size()) {
            flood = groups.size() - 1;
            continue;
        }
        group.rows.reserve(members.size());
        for (TracedEvent* row : members) {
            group.rows.append(std::exchange(*row, {}));
        }
    }
    // A long queue is mostly one cause, which takes the list over so that it is never in memory twice.
    if (flood) {
        rows.removeIf([](const TracedEvent& row) { return !row.receipt; });
        groups[*flood].rows = std::move(rows);
    }
    return groups;
}

void describeParkedGroup(ParkedGroup& group, const Vocabulary& vocabulary) {
    const auto arrival = [](const TracedEvent& row) { return row.receipt->receivedAt; };
    if (!std::ranges::is_sorted(group.rows, std::greater(), arrival)) {
        std::ranges::stable_sort(group.rows, std::greater(), arrival);
    }
    QMap<QString, qint64> types;
    QMap<QString, qint64> versions;
    for (const TracedEvent& row : std::as_const(group.rows)) {
        ++types[row.event.type];
        ++versions[row.event.apiVersion];
        group.mended += row.mend == Mend::None ? 0 : 1;
    }
    group.firstSeen = arrival(group.rows.last());
    group.lastSeen = arrival(group.rows.first());
    group.types = commonestFirst(types);
    group.apiVersions = commonestFirst(versions);
    group.readers = countReaders(group.rows);
    if (group.harmless) {
        group.readers.lockedOut = 0;
    }
    if (group.outcome == Outcome::Unprocessed) {
        group.explanation = Tr::tr("Billing stored these and never finished them. A resend runs them again.");
    } else if (group.outcome == Outcome::Ignored) {
        group.explanation = ignoreReasonText(group.rows.first().receipt->reason, vocabulary);
    }
}

} // namespace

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

bool isHarmlessIgnore(const Receipt& receipt, const Vocabulary& vocabulary) {
    const IgnoreReason reason = vocabulary.ignoreReasons.value(receipt.reason);
    return receipt.outcome == Outcome::Ignored &&
           (reason.harmless || (reason.meaning == IgnoreMeaning::Duplicate && receipt.hasOutboxRow));
}

ParkedQueue groupParkedRows(QList<TracedEvent> rows, const Vocabulary& vocabulary) {
    ParkedQueue queue{.rows = rows.size()};
    QHash<QString, QString> signatures;
    RowsByCause byCause;
    QSet<ReaderId> lockedOut;
    for (TracedEvent& row : rows) {
        const bool harmless = isHarmlessIgnore(*row.receipt, vocabulary);
        byCause[{row.receipt->outcome, harmless, parkedCause(row, vocabulary, signatures)}].append(&row);
        queue.needsAttention = queue.needsAttention || (!harmless && !row.resolution);
        if (!harmless && locksOut(row)) {
            lockedOut.insert(row.readerId);
        }
    }
    queue.lockedOut = lockedOut.size();
    queue.groups = moveIntoGroups(std::move(rows), byCause);
    for (ParkedGroup& group : queue.groups) {
        describeParkedGroup(group, vocabulary);
    }
    std::ranges::stable_sort(queue.groups, std::greater(), [](const ParkedGroup& group) {
        return std::tuple(group.readers.lockedOut, !group.harmless, group.outcome != Outcome::Ignored,
                          group.rows.size());
    });
    return queue;
}

QString parkedSummary(const ParkedQueue& queue) {
    QStringList sentences;
    if (queue.rows == 0) {
        sentences.append(Tr::tr("Nothing is parked."));
    } else {
        sentences.append(Tr::tr("%1, for %2.")
                             .arg(counted(queue.rows, Tr::tr("%1 row is parked"), Tr::tr("%1 rows are parked")),
                                  counted(queue.groups.size(), Tr::tr("%1 cause"), Tr::tr("%1 causes"))));
        sentences.append(lockedOutText({.lockedOut = queue.lockedOut}));
    }
    if (queue.resolved > 0) {
        sentences.append(
            counted(queue.resolved, Tr::tr("%1 row has been resolved."), Tr::tr("%1 rows have been resolved.")));
    }
    if (queue.leftOut > 0) {
        sentences.append(counted(queue.leftOut, Tr::tr("%1 further row was not read."),
                                 Tr::tr("%1 further rows were not read: failed and newer ones come first.")));
    }
    return sentences.join(' ');
}

QString emissionText(const WebhookRow& row, const QString& outboxType, const Vocabulary& vocabulary) {
    if (!outboxType.isEmpty()) {
        return Tr::tr("Billing emitted %1.").arg(outboxType);
    }
    if (!vocabulary.actsOn(row.event.type) ||
        isHarmlessIgnore({.outcome = row.outcome, .reason = row.reason}, vocabulary)) {
        return Tr::tr("Billing emitted nothing, and nothing was due.");
    }
    // The outbox type follows the effect on the row, so an update that cancels counts as a deletion.
    const bool cancels = row.event.changesSubscription() && row.event.object()["status"].toString() == u"canceled";
    return Tr::tr("Billing should have emitted %1, and the outbox has no such row.")
        .arg(vocabulary.actedOn.value(cancels ? "customer.subscription.deleted" : row.event.type));
}

} // namespace readerdesk
