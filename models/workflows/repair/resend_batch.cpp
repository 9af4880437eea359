#include "models/workflows/repair/resend_batch.h"

#include "models/domain/stripe/dashboard.h"
#include "models/store/ledger/action_log.h"
#include "models/store/source/common_reads.h"

#include <thread>

namespace readerdesk::workflows {
namespace {

constexpr auto watchInterval = 200ms;

} // namespace

ResendBatch::ResendBatch(Context& context, const ResendPlan& plan, QString reason, std::chrono::seconds wait)
    : m_context(&context), m_store(context.session().database, context.session().profile, {}), m_plan(plan),
      m_reason(std::move(reason)), m_wait(wait), m_outcomes(plan.items.size()) {}

QList<ResendOutcome> ResendBatch::run() {
    try {
        sendInOrder();
        watchWhile([](const Watched&) { return true; });
    } catch (const Failure& failure) {
        if (m_watched.isEmpty()) {
            throw;
        }
        throw Failure(FailureCode::OutcomeUnknown,
                      Tr::tr("Stripe was asked to resend, and what came of it could not be seen. Look "
                             "at the reader again. %1")
                          .arg(failure.message));
    }
    return m_outcomes;
}

void ResendBatch::sendInOrder() {
    bool tried = false;
    for (qsizetype index = 0; index < m_plan.items.size(); ++index) {
        const ResendItem& item = m_plan.items.at(index);
        if (item.prospect == ResendItem::Prospect::Refused) {
            leaveUnsent(index, item.refusal, item.notes.join(' '));
            continue;
        }
        // Stripe delivers in any order, and billing must get one subscription's events in theirs.
        watchWhile([&](const Watched& each) {
            const ResendItem& earlier = m_plan.items.at(each.index);
            return earlier.arrivalShows() && item.event.changesSubscription() &&
                   earlier.event.objectId == item.event.objectId;
        });
        if (m_context->stop().stop_requested()) {
            m_halt = Failure(FailureCode::Cancelled, Tr::tr("Not sent: the batch was cancelled."));
        }
        if (m_halt) {
            leaveUnsent(index, codeOf(m_halt->code), m_halt->message);
            continue;
        }
        send(index);
        if (!tried && item.arrivalShows() && m_outcomes[index].result != ResendResult::Refused) {
            tried = true;
            watchWhile([&](const Watched& each) { return each.index == index; });
            const auto seen = store::readDeliveries(m_store, {item.event.id});
            if (seen.isEmpty() || seen.begin()->row.outcome == Outcome::Unprocessed) {
                m_halt =
                    Failure(FailureCode::TrialNotArrived, Tr::tr("Not sent: %1 went first as a trial, and did not get "
                                                                 "through. Check the pipeline's health.")
                                                              .arg(item.event.id));
            }
        }
    }
}

void ResendBatch::send(qsizetype index) {
    const ResendItem& item = m_plan.items.at(index);
    const Action intent{.kind = ActionKind::Resend,
                        .readerId = item.reader.value_or(Reader{}).id,
                        .subject = item.event.id,
                        .reason = m_reason,
                        .details = {{"endpoint", m_plan.endpoint.id}, {"type", item.event.type}}};
    Watched watched{index, store::recordActions(m_store, {intent}).first()};
    // Two people who resend one event at once share the earlier one's key, so Stripe sends it once.
    const store::Rows underWay = m_store.read("open_resend", {{"event_id", item.event.id}});
    const QString key = underWay.isEmpty() ? watched.actionId : underWay.first().text("id");
    try {
        m_context->stripe().resend(item.event.id, m_plan.endpoint.id, key);
    } catch (const Failure& failure) {
        if (failure.code != FailureCode::StripeNotFound) {
            m_halt = Failure(FailureCode::StripeRefused,
                             Tr::tr("Not sent: the batch stopped at %1. %2").arg(item.event.id, failure.message));
        }
        if (!failure.isCancellation() && failure.code != FailureCode::StripeUnavailable) {
            conclude(watched, {item.event.id, item.reader, ResendResult::Refused, "stripe_refused",
                               failure.message + ' ' + otherWaysToResend(item.event.id)});
            return;
        }
        watched.doubt =
            Tr::tr("Stripe did not confirm the request, and billing shows no change. %1").arg(failure.message);
    }
    watched.deadline = std::chrono::steady_clock::now() + m_wait;
    m_watched.append(watched);
    reportProgress();
}

void ResendBatch::watchWhile(const std::function<bool(const Watched&)>& isAwaited) {
    while (std::ranges::any_of(m_watched, isAwaited)) {
        std::this_thread::sleep_for(watchInterval);
        look();
    }
}

void ResendBatch::look() {
    QStringList eventIds;
    for (const Watched& watched : std::as_const(m_watched)) {
        eventIds.append(m_plan.items.at(watched.index).event.id);
    }
    const auto lookedAt = std::chrono::steady_clock::now();
    const QHash<QString, store::Delivery> deliveries = store::readDeliveries(m_store, eventIds);
    for (auto watched = m_watched.begin(); watched != m_watched.end();) {
        const ResendItem& item = m_plan.items.at(watched->index);
        const auto delivery = deliveries.find(item.event.id);
        const bool hasRow = delivery != deliveries.end();
        std::optional<ResendOutcome> outcome =
            hasRow ? observeResend(item, delivery->row, delivery->outboxType, m_context->vocabulary()) : std::nullopt;
        if (!outcome && (lookedAt >= watched->deadline || m_context->stop().stop_requested())) {
            outcome = resendWithoutNews(item, hasRow);
            outcome->message = watched->doubt.isEmpty() ? outcome->message : watched->doubt;
        }
        if (outcome) {
            conclude(*watched, *outcome);
        }
        watched = outcome ? m_watched.erase(watched) : watched + 1;
    }
    reportProgress();
}

void ResendBatch::conclude(const Watched& watched, const ResendOutcome& outcome) {
    store::recordResult(m_store, watched.actionId, codeOf(outcome.result), outcome.message);
    m_outcomes[watched.index] = outcome;
}

void ResendBatch::leaveUnsent(qsizetype index, const QString& code, const QString& message) {
    const ResendItem& item = m_plan.items.at(index);
    m_outcomes[index] = {item.event.id, item.reader, ResendResult::Refused, code, message};
}

QString ResendBatch::otherWaysToResend(const QString& eventId) const {
    const bool live = m_plan.endpoint.livemode;
    return Tr::tr("It can also be resent from %1 or with: %2")
        .arg(dashboardLink(eventId, live), QString("stripe events resend %1 --webhook-endpoint=%2%3")
                                               .arg(eventId, m_plan.endpoint.id, live ? " --live" : ""));
}

void ResendBatch::reportProgress() const {
    const qint64 open = std::ranges::count(m_outcomes, ResendResult::Preview, &ResendOutcome::result);
    m_context->report({Tr::tr("Resending, and watching billing's rows"), m_outcomes.size() - open, m_outcomes.size()});
}

} // namespace readerdesk::workflows
