#include "tests/bench/filler.h"
#include "tests/bench/measuring.h"

namespace readerdesk::testing {
namespace {

void watchWindow(Publisher& w, const QString& work, const QStringList& arguments) {
    const ProgramRun run = measureProgram(w, Role::Engineer, "watched_window", arguments);
    const double stall = run.answer["longest_stall"].toDouble();
    printRow(work + ": longest stall", timeText(stall), {},
             "filled in " + timeText(run.answer["filled_after"].toDouble()), "at most 50 ms", stall <= 50);
    printRow("Its memory", QString("%1 MB").arg(run.megabytes), {}, {}, "under 300 MB", run.megabytes < 300);
}

/// From starting the process until Qt reports that it has put a window's first picture on the screen.
double timeToFirstPicture(QProcessEnvironment environment, const QString& program) {
    environment.insert("QT_LOGGING_RULES", "qt.widgets.painting=true");
    environment.insert("QT_FORCE_STDERR_LOGGING", "1");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    const double time = millisecondsOf([&] {
        process.start(builtProgram(program), {});
        for (QByteArray said; !said.contains("Flushing"); said += process.readAll()) {
            insist(process.waitForReadyRead(), program + " showed no window: " + said.right(300));
        }
    });
    process.kill();
    process.waitForFinished();
    return time;
}

} // namespace

void benchWindow() {
    Publisher w;
    Filler filler(w);
    w.setUp(true);
    filler.addRows(100'000, true);
    watchWindow(w, "Parked, 100,000 rows", {"parked", "parkedGroups"});
    filler.addRowsToModelReader(10'000 - 3);
    watchWindow(w, "A reader with 10,000 events", {"reader", "timeline", filler.modelReader().email});
}

void benchStart() {
    Publisher w;
    const QProcessEnvironment environment = environmentAs(w, Role::Support);
    QList<double> ours;
    QList<double> empty;
    for (int run = 0; run < 21; ++run) {
        ours.append(timeToFirstPicture(environment, "../bin/readerdesk"));
        empty.append(timeToFirstPicture(environment, "empty_window"));
    }
    const double ratio = median(ours) / median(empty);
    printRow("Start to a usable search box", timeText(median(ours)), timeText(median(empty)) + ", an empty window",
             ratioText(ratio) + " the time", "at most 2×", ratio <= 2);
}

} // namespace readerdesk::testing
