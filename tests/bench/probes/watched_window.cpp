// Usage: watched_window PAGE TABLE [QUERY]. Opens the real window on a page, works TABLE once it has rows, and prints
// for each step the longest time for which the window's thread did not return to its event loop.

#include "models/core/parallel.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/page.h"
#include "ui/widgets/table_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QKeyEvent>
#include <QTemporaryDir>
#include <QTimer>
#include <ctime>
#include <spdlog/spdlog.h>

using namespace readerdesk;

namespace {

void letRun(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

void await(const std::function<bool()>& condition) {
    for (const QDeadlineTimer deadline(120s); !condition(); letRun(20ms)) {
        if (deadline.hasExpired()) {
            throw std::runtime_error("A step did not end.");
        }
    }
}

/// The longest time between two beats, in milliseconds of one clock.
struct Gap {
    clockid_t clock;
    double lastBeat = 0;
    double longest = 0;

    void beat() {
        timespec time{};
        clock_gettime(clock, &time);
        const double now = (double(time.tv_sec) * 1e3) + (double(time.tv_nsec) / 1e6);
        longest = lastBeat > 0 ? std::max(longest, now - lastBeat) : 0;
        lastBeat = now;
    }
};

QJsonObject watchStep(const QString& name, const std::function<void()>& step) {
    Gap wall{CLOCK_MONOTONIC};
    Gap processor{CLOCK_THREAD_CPUTIME_ID};
    const auto beat = [&] {
        wall.beat();
        processor.beat();
    };
    QTimer heart;
    QObject::connect(&heart, &QTimer::timeout, beat);
    heart.start(1ms);
    beat();
    step();
    letRun(400ms);
    return {{"name", name}, {"stall", wall.longest}, {"processor_time", processor.longest}};
}

class Visit {
public:
    Visit(const QWidget& window, QString tableName) : m_window(&window), m_tableName(std::move(tableName)) {}

    ui::TableView* table() const { return m_window->findChild<ui::TableView*>(m_tableName); }
    void awaitRows() const {
        await([this] { return table() && table()->isVisible() && table()->model()->rowCount() > 0; });
    }
    void watch(const QString& name, const std::function<void()>& step) { m_steps.append(watchStep(name, step)); }
    const QJsonArray& steps() const { return m_steps; }

    void workTable(const QString& exportPath) {
        const QAbstractItemModel* model = table()->model();
        watch("select a row", [&] { table()->selectRow(0); });
        watch("scroll", [&] { table()->scrollToBottom(); });
        watch("sort", [&] { table()->sortByColumn(1, Qt::DescendingOrder); });
        watch("select half", [&] {
            table()->selectionModel()->select({model->index(0, 0), model->index(model->rowCount() / 2, 0)},
                                              QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        });
        watch("sort, half selected", [&] { table()->sortByColumn(0, Qt::AscendingOrder); });
        watch("scroll, half selected", [&] { table()->scrollToTop(); });
        watch("select all", [&] { table()->selectAll(); });
        watch("sort, all selected", [&] { table()->sortByColumn(2, Qt::AscendingOrder); });
        watch("copy", [&] {
            QKeyEvent copy(QEvent::KeyPress, Qt::Key_C, Qt::ControlModifier);
            QApplication::sendEvent(table(), &copy);
            letRun(1500ms);
        });
        watch("export", [&] {
            table()->exportTo(exportPath);
            await([&] { return QFile::exists(exportPath); });
        });
    }

    void workParkedPage() {
        for (const QString action : {"Resolve", "Resend"}) {
            watch("open " + action, [&] {
                m_window->findChild<QAbstractButton*>(m_tableName + action)->click();
                letRun(2s);
                if (QWidget* dialog = QApplication::activeModalWidget()) {
                    dialog->close();
                }
            });
        }
        watch("filter", [&] { readAgain([&] { m_window->findChild<QAbstractButton*>("parkedHarmless")->click(); }); });
    }

    void refresh() {
        for (ui::Page* page : m_window->findChildren<ui::Page*>()) {
            if (page->isVisible()) {
                readAgain([page] { page->refresh(); });
            }
        }
    }

private:
    void readAgain(const std::function<void()>& ask) const {
        bool wasReset = false;
        const QObject listener;
        QObject::connect(table()->model(), &QAbstractItemModel::modelReset, &listener, [&] { wasReset = true; });
        QObject::connect(table(), &QObject::destroyed, &listener, [&] { wasReset = true; });
        ask();
        await([&] { return wasReset; });
        awaitRows();
    }

    const QWidget* m_window;
    QString m_tableName;
    QJsonArray m_steps;
};

QJsonObject watchPage(const QStringList& arguments) try {
    const QTemporaryDir folder;
    Keychain keychain;
    ui::Workspace workspace;
    ui::Environments environments(workspace, keychain, {});
    ui::MainWindow window(workspace, environments);
    window.show();
    environments.open({});
    await([&] { return workspace.installation().has_value(); });
    letRun(500ms);

    Visit visit(window, arguments.value(2));
    visit.watch("open", [&] {
        workspace.showPage(arguments.value(1), arguments.value(3));
        visit.awaitRows();
        letRun(1s);
    });
    visit.workTable(folder.filePath("rows.csv"));
    if (arguments.value(1) == u"parked") {
        visit.workParkedPage();
    }
    visit.watch("refresh", [&] { visit.refresh(); });
    return {{"steps", visit.steps()}};
} catch (const std::runtime_error& error) {
    return {{"error", error.what()}};
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    spdlog::set_level(spdlog::level::off);
    QTextStream(stdout) << QJsonDocument(watchPage(QApplication::arguments())).toJson();
    waitForAllWork();
    return 0;
}
