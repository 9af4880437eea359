#include "models/stripe/long_list.h"

#include "models/core/parallel.h"
#include "models/core/text.h"

#include <QScopeGuard>
#include <QSet>
#include <condition_variable>
#include <map>

namespace readerdesk::stripe {
namespace {

Form formOfSlice(const ListSlice& slice) {
    Form form;
    if (slice.created.from != allTime.from) {
        form.emplace_back("created[gte]", QString::number(toUnix(slice.created.from)));
    }
    if (slice.created.until != allTime.until) {
        form.emplace_back("created[lt]", QString::number(toUnix(slice.created.until)));
    }
    if (!slice.after.isEmpty()) {
        form.emplace_back("starting_after", slice.after);
    }
    return form;
}

Failure untrustedList() {
    return {
        FailureCode::StripeUnavailable,
        Tr::tr("Stripe's list repeats itself or is not the one asked for, so it cannot be trusted. Try again later.")};
}

class SlicedReading {
public:
    SlicedReading(const Api& api, const LongList& list) : m_api(&api), m_list(&list), m_plan(list.created) {}

    void run(const SlicedPageVisitor& visit) {
        std::optional<Failure> firstFailure;
        for (askForMore(); !m_underWay.empty();) {
            const auto answered = m_underWay.extract(awaitAnswer());
            Page page;
            TimeRange whole;
            try {
                page = answered.mapped().page.get();
                whole = m_plan.note(answered.mapped().slice, checked(page, answered.mapped().slice));
            } catch (const Failure& failure) {
                firstFailure = firstFailure.value_or(failure);
                continue;
            }
            if (!visit(page, whole)) {
                break;
            }
            if (!firstFailure) {
                askForMore();
            }
        }
        if (firstFailure) {
            throw Failure(*firstFailure);
        }
    }

private:
    struct SliceRequest {
        // The Api has its own stop token.
        SliceRequest(ListSlice asked, std::function<Page(const std::stop_token&)> read)
            : slice(std::move(asked)), page({}, std::move(read)) {}

        ListSlice slice;
        Task<Page> page;
    };

    void askForMore() {
        while (const std::optional<ListSlice> slice = m_plan.next()) {
            const qint64 number = ++m_requests;
            m_underWay.try_emplace(number, *slice, [this, number, form = formOfSlice(*slice)](const std::stop_token&) {
                const auto announce = qScopeGuard([&] {
                    const std::scoped_lock lock(m_mutex);
                    m_answered.append(number);
                    m_changed.notify_one();
                });
                Page first;
                m_api->forEachPage(m_list->path, m_list->form + form, [&](const Page& page) {
                    first = page;
                    return false;
                });
                return first;
            });
        }
    }

    qint64 awaitAnswer() {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [this] { return !m_answered.isEmpty(); });
        return m_answered.takeFirst();
    }

    std::optional<FullPage> checked(const Page& page, const ListSlice& slice) {
        FullPage full{Instant::min(), Instant::max(),
                      page.objects.value(page.objects.size() - 1).value("id").toString()};
        for (const QJsonObject& object : page.objects) {
            const Instant created = fromUnix(object["created"].toInteger());
            if (!slice.created.contains(created)) {
                throw untrustedList();
            }
            full.newest = std::max(full.newest, created);
            full.oldest = std::min(full.oldest, created);
        }
        if (m_cursors.contains(full.lastId)) {
            throw untrustedList();
        }
        if (!page.hasMore) {
            return std::nullopt;
        }
        m_cursors.insert(full.lastId);
        return full;
    }

    const Api* m_api;
    const LongList* m_list;
    ListPlan m_plan;
    QSet<QString> m_cursors;
    qint64 m_requests = 0;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    QList<qint64> m_answered;
    std::map<qint64, SliceRequest> m_underWay; ///< Last, so that its threads end before what they use
};

} // namespace

void readSideBySide(const Api& api, const LongList& list, const SlicedPageVisitor& visit) {
    SlicedReading(api, list).run(visit);
}

} // namespace readerdesk::stripe
