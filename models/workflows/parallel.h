#pragma once

#include <QList>
#include <atomic>
#include <future>
#include <vector>

namespace readerdesk::workflows {

/// `work` of each input, in their order, a few at a time. After the first exception no more are begun, and it is
/// thrown on.
template <typename Input, typename Work>
auto mapInParallel(const QList<Input>& inputs, Work work) {
    constexpr qsizetype atOnce = 8;
    QList<std::invoke_result_t<Work&, const Input&>> results(inputs.size());
    std::atomic<qsizetype> next = 0;
    const auto takeTurns = [&, places = results.data()] {
        try {
            for (qsizetype index = next++; index < inputs.size(); index = next++) {
                places[index] = work(inputs[index]);
            }
        } catch (...) {
            next = inputs.size();
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min(atOnce, inputs.size()));
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, takeTurns);
    }
    for (std::future<void>& worker : workers) {
        worker.get();
    }
    return results;
}

template <typename T>
QList<T> flattened(const QList<QList<T>>& lists) {
    QList<T> all;
    for (const QList<T>& list : lists) {
        all += list;
    }
    return all;
}

} // namespace readerdesk::workflows
