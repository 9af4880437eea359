// Usage: watched_window PAGE TABLE [QUERY]. Opens the real window on a page, works its tables once TABLE has rows, and
// prints the longest time for which the window's thread did not return to its event loop.

#include "models/core/parallel.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QTableView>
#include <QTimer>
#include <spdlog/spdlog.h>

using namespace readerdesk;

namespace {

void letRun(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

bool hasRows(const QWidget& window, const QString& name) {
    const auto* table = window.findChild<QTableView*>(name);
    return table && table->isVisible() && table->model()->rowCount() > 0;
}

void workTables(const QWidget& window) {
    for (QTableView* table : window.findChildren<QTableView*>()) {
        const std::array<std::function<void()>, 4> steps = {[&] { table->selectRow(0); },
                                                            [&] { table->scrollToBottom(); },
                                                            [&] { table->sortByColumn(1, Qt::DescendingOrder); },
                                                            [&] { table->selectRow(table->model()->rowCount() / 2); }};
        for (const auto& step : steps) {
            if (table->isVisible()) {
                step();
                letRun(700ms);
            }
        }
    }
}

QJsonObject watch(const QStringList& arguments) {
    Keychain keychain;
    ui::Workspace workspace;
    ui::Environments environments(workspace, keychain, {});
    ui::MainWindow window(workspace, environments);
    window.show();
    environments.open({});
    letRun(2s);

    QElapsedTimer sinceBeat;
    qint64 longestStall = 0;
    QTimer heart;
    QObject::connect(&heart, &QTimer::timeout, [&] { longestStall = std::max(longestStall, sinceBeat.restart()); });
    heart.start(1ms);
    sinceBeat.start();
    const QElapsedTimer sinceAsking = sinceBeat;

    workspace.showPage(arguments.value(1), arguments.value(3));
    while (!hasRows(window, arguments.value(2))) {
        if (sinceAsking.hasExpired(120'000)) {
            return {{"error", "The table stayed empty."}};
        }
        letRun(20ms);
    }
    const qint64 filledAfter = sinceAsking.elapsed();
    workTables(window);
    return {{"longest_stall", longestStall}, {"filled_after", filledAfter}};
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    spdlog::set_level(spdlog::level::off);
    QTextStream(stdout) << QJsonDocument(watch(QApplication::arguments())).toJson();
    waitForAllWork();
    return 0;
}
