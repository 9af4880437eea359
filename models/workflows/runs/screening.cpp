#include "models/workflows/runs/screening.h"

#include "models/core/parallel.h"
#include "models/store/source/common_reads.h"
#include "models/store/source/run_reads.h"
#include "models/stripe/long_list.h"
#include "models/stripe/trouble.h"
#include "models/workflows/runs/account_sample.h"

namespace readerdesk::workflows {
namespace {

constexpr qsizetype subscriptionsPerPage = 100;
/// Up to this many subscriptions are asked about one by one, without trying the list of the canceled first.
constexpr qsizetype fewSubscriptions = 10;

struct Retrieval {
    std::optional<StripeSubscription> subscription;
    QString trouble;
};

} // namespace

void Screening::screenList(const TimeRange& created, const stripe::Form& form) {
    const stripe::LongList list{"/v1/subscriptions", form, {created}};
    stripe::readSideBySide(m_context->stripe(), list, [this](const stripe::Page& page, const TimeRange& /*whole*/) {
        screenPage(page, [](const QString& /*id*/) { return true; });
        return true;
    });
}

void Screening::screenEach(QSet<QString> wanted) {
    wanted.removeIf([this](const QString& id) { return isSettled(id); });
    if (m_scope == RunScope::Recent && wanted.size() > m_liveRows.size() / subscriptionsPerPage + 1) {
        pickFromList({}, wanted, wanted.size());
    }
    // The list of the canceled may be far longer than it is useful, so it gets a quarter of what it could save.
    if (wanted.size() > fewSubscriptions) {
        pickFromList({{"status", "canceled"}}, wanted, wanted.size() / 4);
    }
    const QStringList ids = wanted.values();
    for (qsizetype first = 0; first < ids.size(); first += subscriptionsPerPage) {
        retrieve(ids.mid(first, subscriptionsPerPage));
    }
    requireKnownAccount();
}

QList<StripeSubscription> Screening::differingAmong(QList<StripeSubscription> subscriptions) {
    QSet<ReaderId> unnoted;
    return sift(std::move(subscriptions), unnoted);
}

QList<StripeSubscription> Screening::sift(QList<StripeSubscription> subscriptions, QSet<ReaderId>& paying) {
    QList<OwnerClues> clues;
    for (const StripeSubscription& subscription : std::as_const(subscriptions)) {
        clues.append(cluesOf(subscription, m_rules.vocabulary));
    }
    const store::OwnedRows found = store::readOwnedRows(m_context->store(), m_context->installation(), clues);
    m_accountKnown |= !found.rows.isEmpty();
    const bool oneRow = m_rules.vocabulary.traits.oneRowPerReader && !found.owners.readers.isEmpty();
    const auto rowsByReader = oneRow ? store::readSubscriptions(m_context->store(), found.owners.readers.keys())
                                     : QHash<ReaderId, QList<SubscriptionRow>>();
    subscriptions.removeIf([&](const StripeSubscription& each) {
        const Reader* owner = found.owners.ownerOf(cluesOf(each, m_rules.vocabulary));
        if (oneRow && owner && stripeGrants(each, m_rules)) {
            paying.insert(owner->id);
        }
        if (!differsAlone(each, oneRow && owner ? rowsByReader.value(owner->id) : found.rows.values(each.id),
                          found.owners, m_rules)) {
            return true;
        }
        bool unrelated = false;
        if (!owner) {
            // Where Stripe cannot say, it is held for a person.
            stripe::troubleOf([&] { unrelated = m_products.isUnrelated(each); });
        }
        return unrelated;
    });
    return subscriptions;
}

void Screening::screen(const QList<StripeSubscription>& subscriptions) {
    for (const StripeSubscription& subscription : subscriptions) {
        m_checked.insert(subscription.id);
    }
    for (const StripeSubscription& subscription : sift(subscriptions, m_paying)) {
        m_differing.insert(subscription.id, subscription);
    }
    m_context->report({Tr::tr("Comparing subscriptions with Stripe"), m_checked.size(),
                       m_scope == RunScope::All ? std::max(m_checked.size(), m_liveRows.size()) : 0});
}

void Screening::screenPage(const stripe::Page& page, const std::function<bool(const QString&)>& isWanted) {
    QList<StripeSubscription> subscriptions;
    for (const QJsonObject& json : page.objects) {
        const QString id = json["id"].toString();
        try {
            if (!id.isEmpty() && isWanted(id)) {
                subscriptions += m_context->stripe().subscriptionsIn({{json}, false, page.beganAt});
            }
        } catch (const Failure& failure) {
            m_unread.insert(id, m_troubles.noteFailure(failure));
        }
    }
    m_troubles.noteSuccess();
    screen(subscriptions);
}

void Screening::pickFromList(const stripe::Form& form, QSet<QString>& wanted, qsizetype pages) {
    const stripe::LongList list{"/v1/subscriptions", form};
    stripe::readSideBySide(m_context->stripe(), list, [&](const stripe::Page& page, const TimeRange& /*whole*/) {
        screenPage(page, [&](const QString& id) { return wanted.remove(id); });
        return --pages > 0 && !wanted.isEmpty();
    });
}

void Screening::retrieve(const QStringList& ids) {
    const QList<Retrieval> answers = mapInParallel(ids, m_context->stop(), [this](const QString& id) {
        try {
            Retrieval answer{m_context->stripe().subscription(id)};
            m_troubles.noteSuccess();
            return answer;
        } catch (const Failure& failure) {
            return Retrieval{.trouble = m_troubles.noteFailure(failure)};
        }
    });
    QList<StripeSubscription> found;
    for (qsizetype index = 0; index < ids.size(); ++index) {
        if (answers[index].subscription) {
            found.append(*answers[index].subscription);
        } else if (!answers[index].trouble.isEmpty()) {
            m_unread.insert(ids[index], answers[index].trouble);
        } else if (m_liveRows.contains(ids[index])) {
            m_vanished.append(ids[index]);
            m_checked.insert(ids[index]);
        }
    }
    screen(found);
    if (!m_vanished.isEmpty()) {
        requireKnownAccount();
    }
}

void Screening::requireKnownAccount() {
    if (std::exchange(m_accountKnown, true)) {
        return;
    }
    QStringList untried = m_liveRows.values();
    untried.removeIf([this](const QString& id) { return isSettled(id); });
    if (seemsAnotherAccount(*m_context, m_vanished, untried)) {
        throw anotherAccount();
    }
}

} // namespace readerdesk::workflows
