#include "models/workflows/repair/resend_batch.h"

#include "models/core/parallel.h"
#include "models/domain/source/evidence.h"
#include "models/domain/stripe/dashboard.h"
#include "models/domain/timeline/entitlement_history.h"
#include "models/store/ledger/action_log.h"
#include "models/store/source/common_reads.h"
#include "models/wording/repair/resend_text.h"
#include "models/workflows/repair/resend_guard.h"

#include <spdlog/spdlog.h>

namespace readerdesk::workflows {
namespace {

constexpr auto firstLookAfter = 25ms;
constexpr auto watchInterval = 200ms;

} // namespace

ResendBatch::ResendBatch(Context& context, const ResendPlan& plan, QString reason, std::chrono::seconds wait)
    : m_context(&context), m_store(context.session().database, context.session().profile, {}), m_plan(plan),
      m_reason(std::move(reason)), m_wait(wait), m_outcomes(plan.items.size()) {}

QList<ResendOutcome> ResendBatch::run() {
    try {
        sendInOrder();
        watchWhile([](const Watched& /*any*/) { return true; });
    } catch (const Failure& failure) {
        const auto wasSent = [](const ResendOutcome& each) { return each.result > ResendResult::Refused; };
        if (m_watched.isEmpty() && std::ranges::none_of(m_outcomes, wasSent) && !failure.isCancellation()) {
            throw;
        }
        abandon(failure);
    }
    for (const ResendOutcome& outcome : std::as_const(m_outcomes)) {
        spdlog::info("resend of {}: {}", outcome.eventId.toStdString(),
                     outcome.refusal ? nameOf(*outcome.refusal).code : nameOf(outcome.result).code);
    }
    return m_outcomes;
}

void ResendBatch::sendInOrder() {
    const Vocabulary& vocabulary = m_plan.rules.vocabulary;
    bool tried = false;
    for (qsizetype index = 0; index < m_plan.items.size(); ++index) {
        // Stripe delivers in any order, and the site must get one reader's changes in theirs.
        watchWhile([&](const Watched& each) {
            const ResendItem& earlier = m_plan.items.at(each.index);
            const ResendItem& next = m_plan.items.at(index);
            return earlier.mayChangeAccess(vocabulary) && next.mayChangeAccess(vocabulary) &&
                   earlier.reader->id == next.reader->id;
        });
        if (m_context->stop().stop_requested()) {
            m_halt = {ResendRefusal::Cancelled, Tr::tr("Not sent: the batch was cancelled.")};
        }
        reassess(index);
        if (const ResendItem& item = m_plan.items.at(index); item.assessment.refusal) {
            leaveUnsent(index, *item.assessment.refusal,
                        assessmentText(item, m_plan.endpoint, m_plan.rules, Zone::Local));
        } else if (m_halt) {
            leaveUnsent(index, m_halt->first, m_halt->second);
        } else {
            send(index);
            if (item.arrivalShows(vocabulary) && !m_outcomes[index].refusal && !std::exchange(tried, true)) {
                awaitTrial(index);
            }
        }
    }
}

/// What the preview refused was not approved, whatever has happened since. Nor was a loss that it did not show.
void ResendBatch::reassess(qsizetype index) {
    const Vocabulary& vocabulary = m_plan.rules.vocabulary;
    const ResendItem approved = m_plan.items.at(index);
    if (m_halt || approved.assessment.refusal || !approved.mayChangeAccess(vocabulary)) {
        return;
    }
    QList<ResendItem> theirs = m_plan.items.mid(index);
    theirs.removeIf([&](const ResendItem& each) {
        return each.assessment.refusal || !each.mayChangeAccess(vocabulary) || each.reader->id != approved.reader->id;
    });
    readResendSubjects(*m_context, theirs);
    guardResends(*m_context, theirs, m_plan);
    ResendItem& item = m_plan.items[index];
    item = *std::ranges::find(theirs, approved.event.id, [](const ResendItem& each) { return each.event.id; });
    if (item.assessment.loss > approved.assessment.loss) {
        item.assessment = {ResendRefusal::WouldRemoveAccess, Hold{item.event.subscriptionId, Obstacle::Moved}};
    }
}

void ResendBatch::awaitTrial(qsizetype index) {
    const QString eventId = m_plan.items.at(index).event.id;
    watchWhile([&](const Watched& each) { return each.index == index; });
    if (!m_arrived.contains(eventId)) {
        m_halt = {ResendRefusal::TrialNotArrived,
                  Tr::tr("Not sent: %1 went first as a trial, and did not get through. Check the pipeline's health.")
                      .arg(eventId)};
    }
}

void ResendBatch::send(qsizetype index) {
    const ResendItem& item = m_plan.items.at(index);
    Action intent{.kind = ActionKind::Resend,
                  .readerId = item.reader.value_or(Reader{}).id,
                  .subject = item.event.id,
                  .reason = m_reason,
                  .details = {{"endpoint", m_plan.endpoint.id}, {"type", item.event.type}}};
    if (const Change* write = item.expectedWrite(); write && !m_plan.rules.vocabulary.hasOutbox) {
        intent.details["write"] = resendWriteJson(*write);
    }
    Watched watched{index, store::recordActions(m_store, {intent}).first()};
    spdlog::info("resending {}", item.event.id.toStdString());
    // Two people who resend one event at once share the earlier one's key, so Stripe sends it once.
    const store::Rows underWay = m_store.read("open_resend", {{"event_id", item.event.id}});
    const QString key = underWay.isEmpty() ? watched.actionId : underWay.first().text("id");
    try {
        m_context->stripe().resend(item.event.id, m_plan.endpoint.id, key);
    } catch (const Failure& failure) {
        if (failure.code != FailureCode::StripeNotFound) {
            m_halt = {ResendRefusal::StripeRefused,
                      Tr::tr("Not sent: the batch stopped at %1. %2").arg(item.event.id, failure.message)};
        }
        if (!failure.isCancellation() && failure.code != FailureCode::StripeUnavailable) {
            conclude(watched, {item.event.id, item.reader, ResendResult::Refused, ResendRefusal::StripeRefused,
                               failure.message + ' ' + otherWaysToResend(item.event.id)});
            return;
        }
        watched.doubt =
            Tr::tr("Stripe did not confirm the request, and the site shows no change. %1").arg(failure.message);
    }
    watched.deadline = std::chrono::steady_clock::now() + m_wait;
    m_watched.append(watched);
    reportProgress();
}

void ResendBatch::watchWhile(const std::function<bool(const Watched&)>& isAwaited) {
    for (auto pause = firstLookAfter; std::ranges::any_of(m_watched, isAwaited);
         pause = std::min(2 * pause, watchInterval)) {
        sleepFor(pause, {});
        look();
    }
}

void ResendBatch::look() {
    const Rules& rules = m_plan.rules;
    QStringList eventIds;
    ReaderIds written;
    for (const Watched& watched : std::as_const(m_watched)) {
        const ResendItem& item = m_plan.items.at(watched.index);
        eventIds.append(item.event.id);
        if (item.expectedWrite() && !rules.vocabulary.hasOutbox) {
            written.append(item.reader->id);
        }
    }
    const auto lookedAt = std::chrono::steady_clock::now();
    const QHash<QString, store::Delivery> deliveries = store::readDeliveries(m_store, eventIds);
    const auto rows =
        written.isEmpty() ? QHash<ReaderId, QList<SubscriptionRow>>() : store::readSubscriptions(m_store, written);
    for (auto watched = m_watched.begin(); watched != m_watched.end();) {
        const ResendItem& item = m_plan.items.at(watched->index);
        Sighting seen;
        if (const auto delivery = deliveries.find(item.event.id); delivery != deliveries.end()) {
            seen = {delivery->row, delivery->outboxType};
        }
        seen.written = item.expectedWrite() && rowsShow(rows.value(item.reader->id), *item.expectedWrite(), rules);
        std::optional<ResendResult> result = observeResend(item, seen, rules.vocabulary);
        QString message;
        if (result) {
            message = arrivalText(*result, seen, rules.vocabulary);
        } else if (lookedAt >= watched->deadline || m_context->stop().stop_requested()) {
            result = seemsUndelivered(item, seen) ? ResendResult::NotArrived : ResendResult::Unchanged;
            message = watched->doubt.isEmpty() ? noNewsText(*result, item, seen, rules.vocabulary) : watched->doubt;
        }
        if (seen.hasArrived(item)) {
            m_arrived.insert(item.event.id);
        }
        if (result) {
            conclude(*watched,
                     {.eventId = item.event.id, .reader = item.reader, .result = *result, .message = message});
        }
        watched = result ? m_watched.erase(watched) : watched + 1;
    }
    reportProgress();
}

/// Without a full log only Stripe can tell.
bool ResendBatch::seemsUndelivered(const ResendItem& item, const Sighting& seen) const {
    if (seen.row || hasFullLog(m_plan.rules.vocabulary)) {
        return !seen.row;
    }
    try {
        const std::optional<StripeEvent> event = m_context->stripe().event(item.event.id);
        return event && event->pendingWebhooks > 0;
    } catch (const Failure&) {
        // What was sent must be recorded all the same.
        return false;
    }
}

void ResendBatch::conclude(const Watched& watched, const ResendOutcome& outcome) {
    m_outcomes[watched.index] = outcome;
    store::recordResult(m_store, watched.actionId, codeOf(outcome.result), outcome.message);
}

void ResendBatch::leaveUnsent(qsizetype index, ResendRefusal refusal, const QString& message) {
    const ResendItem& item = m_plan.items.at(index);
    m_outcomes[index] = {item.event.id, item.reader, ResendResult::Refused, refusal, message};
}

/// Gives an outcome to each item that has none.
void ResendBatch::abandon(const Failure& failure) {
    for (qsizetype index = 0; index < m_outcomes.size(); ++index) {
        const ResendItem& item = m_plan.items.at(index);
        if (m_outcomes[index].result != ResendResult::Preview) {
            continue;
        }
        if (std::ranges::count(m_watched, index, &Watched::index) > 0) {
            m_outcomes[index] = {item.event.id, item.reader, ResendResult::OutcomeUnknown, std::nullopt,
                                 Tr::tr("Stripe was asked to resend it, and what came of it could not be seen. Look at "
                                        "the reader again. %1")
                                     .arg(failure.message)};
        } else {
            leaveUnsent(index, failure.isCancellation() ? ResendRefusal::Cancelled : ResendRefusal::BatchFailed,
                        Tr::tr("Not sent: the batch ended early. %1").arg(failure.message));
        }
    }
}

QString ResendBatch::otherWaysToResend(const QString& eventId) const {
    const bool live = m_plan.endpoint.livemode;
    const QString connected = stripe::accountsOf(m_context->configuration().stripe).connected;
    const QStringList command =
        distinct({"stripe events resend " + eventId, connected.isEmpty() ? QString() : "--account=" + connected,
                  "--webhook-endpoint=" + m_plan.endpoint.id, live ? "--live" : ""});
    return Tr::tr("It can also be resent from %1 or with: %2")
        .arg(dashboardLink(eventId, {live, m_context->stripe().account()}), command.join(' '));
}

void ResendBatch::reportProgress() const {
    const qint64 open = std::ranges::count(m_outcomes, ResendResult::Preview, &ResendOutcome::result);
    m_context->report({Tr::tr("Resending, and watching the site's rows"), m_outcomes.size() - open, m_outcomes.size()});
}

} // namespace readerdesk::workflows
