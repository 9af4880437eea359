#include "models/domain/draft/checks.h"

#include "models/core/text.h"
#include "models/domain/stripe/statuses.h"

#include <QMap>
#include <QRegularExpression>
#include <numeric>

namespace readerdesk {
namespace {

struct CheckTally {
    qsizetype looked = 0;
    qsizetype wrong = 0;

    void count(bool right) {
        ++looked;
        wrong += right ? 0 : 1;
    }
    /// For what no lost event explains. Old and hand-made rows still leave a few.
    bool beyondStrays() const { return wrong * 10 > looked && (wrong > 1 || looked == 1); }
    bool beyondLostEvents() const { return (wrong > 3 && wrong * 5 > looked) || (wrong > 2 && wrong == looked); }
};

SourceCheck checkOf(SampleCheck kind, const CheckTally& tally, bool failed, WrongGuess suspect,
                    const QString& about = {}) {
    return {kind, tally.looked, tally.wrong, true, failed ? suspect : WrongGuess::None, about, {}};
}

SourceCheck withoutStripe(SourceCheck check) {
    check.againstStripe = false;
    return check;
}

QStringList storedCustomers(const Reader& reader) {
    return distinct(customersAtSite(reader));
}

QStringList storedSubscriptions(const QList<SubscriptionRow>& rows) {
    QStringList ids;
    std::ranges::transform(rows, std::back_inserter(ids), &SubscriptionRow::stripeId);
    return distinct(ids);
}

template <typename Visit>
void forEachPair(const QList<SampledReader>& sample, Visit visit) {
    for (const SampledReader& sampled : sample) {
        for (const StripeSubscription& subscription : sampled.subscriptions) {
            if (const SubscriptionRow* row = rowOf(sampled.rows, subscription.id)) {
                visit(row->state, subscription);
            }
        }
    }
}

SourceCheck checkAddresses(const QList<SampledReader>& sample) {
    CheckTally tally;
    for (const SampledReader& sampled : sample) {
        tally.count((sampled.reader.email + sampled.reader.members.join(' ')).contains('@'));
    }
    return withoutStripe(checkOf(SampleCheck::Readers, tally, tally.wrong * 2 > tally.looked, WrongGuess::Email));
}

SourceCheck checkIdForms(const QList<SampledReader>& sample) {
    CheckTally customers;
    CheckTally subscriptions;
    for (const SampledReader& sampled : sample) {
        for (const QString& id : storedCustomers(sampled.reader)) {
            customers.count(sampled.customerIds().contains(id));
        }
        for (const QString& id : storedSubscriptions(sampled.rows)) {
            subscriptions.count(sampled.subscriptionIds().contains(id));
        }
    }
    return withoutStripe(checkOf(SampleCheck::IdForm,
                                 {customers.looked + subscriptions.looked, customers.wrong + subscriptions.wrong},
                                 customers.beyondStrays() || subscriptions.beyondStrays(),
                                 customers.beyondStrays() ? WrongGuess::Customer : WrongGuess::Subscription));
}

SourceCheck checkKnown(const QList<SampledReader>& sample) {
    CheckTally tally;
    for (const SampledReader& sampled : sample) {
        tally.looked += sampled.askedIds.size();
        tally.wrong += sampled.unknownIds.size();
    }
    return checkOf(SampleCheck::KnownAtStripe, tally,
                   tally.beyondLostEvents() || (tally.wrong > 0 && tally.wrong == tally.looked), WrongGuess::Key);
}

SourceCheck checkStatuses(const QList<SampledReader>& sample) {
    CheckTally words;
    QString foreign;
    for (const SampledReader& sampled : sample) {
        for (const SubscriptionRow& row : sampled.rows) {
            const bool stripes = subscriptionStatuses().contains(row.state.status);
            if (!row.stripeId.isEmpty() && !row.state.status.isEmpty()) {
                words.count(stripes);
                foreign = stripes ? foreign : row.state.status;
            }
        }
    }
    CheckTally same;
    forEachPair(sample, [&](const SubscriptionState& stored, const StripeSubscription& subscription) {
        const QStringList neverPaying = {"canceled", "incomplete", "incomplete_expired", "paused"};
        same.count(stored.status == subscription.status ||
                   (neverPaying.contains(stored.status) && neverPaying.contains(subscription.status)));
    });
    return words.beyondStrays() || same.looked == 0
               ? withoutStripe(
                     checkOf(SampleCheck::Statuses, words, words.beyondStrays(), WrongGuess::StatusWord, foreign))
               : checkOf(SampleCheck::Statuses, same, same.beyondLostEvents(), WrongGuess::Status);
}

SourceCheck checkTimes(const QList<SampledReader>& sample, const Rules& rules) {
    constexpr qint64 stripesFirstYear = 1'293'840'000;
    CheckTally plausible;
    for (const SampledReader& sampled : sample) {
        for (const SubscriptionRow& row : sampled.rows) {
            if (const MaybeInstant end = row.state.period.end; end && !row.isGift) {
                plausible.count(*end > fromUnix(stripesFirstYear) && *end < rules.now + std::chrono::years(200));
            }
        }
    }
    CheckTally same;
    QMap<std::chrono::minutes::rep, qsizetype> offsets;
    forEachPair(sample, [&](const SubscriptionState& stored, const StripeSubscription& subscription) {
        const MaybeInstant theirs = rules.catalogue.periodOf(subscription).end;
        if (stored.period.end && theirs && !subscription.hasEnded()) {
            const auto ahead = std::chrono::round<std::chrono::seconds>(*stored.period.end - *theirs);
            same.count(ahead == 0s);
            if (ahead != 0s && std::chrono::abs(ahead) <= 14h && ahead % 15min == 0s) {
                ++offsets[ahead / 1min];
            }
        }
    });
    if (plausible.wrong * 2 > plausible.looked || same.looked == 0) {
        return withoutStripe(
            checkOf(SampleCheck::Times, plausible, plausible.wrong * 2 > plausible.looked, WrongGuess::TimeUnit));
    }
    if (CheckTally{same.looked, std::accumulate(offsets.cbegin(), offsets.cend(), qsizetype())}.beyondStrays()) {
        SourceCheck check = checkOf(SampleCheck::Times, same, true, WrongGuess::TimeZone);
        check.offset = std::chrono::minutes(std::max_element(offsets.cbegin(), offsets.cend()).key());
        return check;
    }
    return checkOf(SampleCheck::Times, same, same.beyondLostEvents(), WrongGuess::PeriodEnd);
}

SourceCheck checkPlans(const QList<SampledReader>& sample, const Rules& rules) {
    CheckTally tally;
    forEachPair(sample, [&](const SubscriptionState& stored, const StripeSubscription& subscription) {
        if (!stored.planId.isEmpty() && !subscription.hasEnded()) {
            tally.count(planAgrees(stored.planId, subscription, rules));
        }
    });
    return checkOf(SampleCheck::Plans, tally, tally.beyondLostEvents(), WrongGuess::Plan);
}

SourceCheck checkAccess(const QList<SampledReader>& sample, const Rules& rules) {
    CheckTally all;
    QMap<bool, CheckTally> byPaying;
    QMap<QString, CheckTally> byStatus;
    for (const SampledReader& sampled : sample) {
        const Standing standing = standingOf(sampled, rules);
        if (standing == Standing::Gift || standing == Standing::Unverified) {
            continue;
        }
        all.count(standing == Standing::Agrees);
        byPaying[stripeGrantsAny(sampled.subscriptions, rules)].count(standing == Standing::Agrees);
        const auto live = std::ranges::find_if_not(sampled.subscriptions, &StripeSubscription::hasEnded);
        if (live != sampled.subscriptions.end() && live->status != u"active") {
            byStatus[live->status].count(standing == Standing::Agrees);
        }
    }
    for (const auto& [status, tally] : byStatus.asKeyValueRange()) {
        if (tally.wrong > 3 && tally.wrong * 10 >= tally.looked * 9) {
            return checkOf(SampleCheck::Access, all, true, WrongGuess::Rule, status);
        }
    }
    // Payers can be few among the readers, and all of them be wrong.
    const auto mostlyWrong = [](const CheckTally& side) { return side.wrong > 3 && side.wrong * 2 > side.looked; };
    return checkOf(SampleCheck::Access, all, all.beyondLostEvents() || std::ranges::any_of(byPaying, mostlyWrong),
                   WrongGuess::Grants);
}

} // namespace

QStringList SampledReader::customerIds() const {
    static const QRegularExpression form("^cus_\\w+$");
    return storedCustomers(reader).filter(form);
}

QStringList SampledReader::subscriptionIds() const {
    static const QRegularExpression form("^sub_\\w+$");
    return storedSubscriptions(rows).filter(form);
}

Standing standingOf(const SampledReader& sampled, const Rules& rules) {
    QList<SubscriptionRow> bought = sampled.rows;
    bought.removeIf([&](const SubscriptionRow& row) {
        return isGift(row, rules) || (row.stripeId.isEmpty() && storedCustomers(sampled.reader).isEmpty());
    });
    const bool hasAccess = rules.access.grantsAny(sampled.rows, rules.now);
    const bool pays = stripeGrantsAny(sampled.subscriptions, rules);
    if (hasAccess && !pays && !rules.access.grantsAny(bought, rules.now)) {
        return Standing::Gift;
    }
    if (sampled.askedIds.size() == sampled.unknownIds.size()) {
        return Standing::Unverified;
    }
    return hasAccess == pays ? Standing::Agrees : pays ? Standing::LockedOut : Standing::NotPaying;
}

SampleResult SourceCheck::result() const {
    return suspect != WrongGuess::None ? SampleResult::Failed
           : looked == 0               ? SampleResult::NotChecked
                                       : SampleResult::Passed;
}

QList<SourceCheck> checkSample(const QList<SampledReader>& sample, const Rules& rules) {
    const QList<Field>& stores = rules.vocabulary.stores;
    QList<SourceCheck> checks = {checkAddresses(sample), checkIdForms(sample), checkKnown(sample)};
    if (stores.contains(Field::Status)) {
        checks.append(checkStatuses(sample));
    }
    if (stores.contains(Field::PeriodEnd)) {
        checks.append(checkTimes(sample, rules));
    }
    if (stores.contains(Field::Plan)) {
        checks.append(checkPlans(sample, rules));
    }
    return checks << checkAccess(sample, rules);
}

bool anyFailed(const QList<SourceCheck>& checks) {
    return std::ranges::any_of(checks, [](const SourceCheck& check) { return check.result() == SampleResult::Failed; });
}

} // namespace readerdesk
