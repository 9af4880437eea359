#include "tests/bench/crowd.h"
#include "tests/bench/filler.h"
#include "tests/bench/measuring.h"

#include <QTextStream>

namespace readerdesk::testing {
namespace {

void watchWindow(Publisher& w, const QString& work, const QStringList& arguments, int limit) {
    const ProgramRun run = measureProgram(environmentAs(w, Role::Engineer), "watched_window", arguments);
    QJsonObject worst;
    double mostProcessorTime = 0;
    for (const QJsonValue step : run.answer["steps"].toArray()) {
        QTextStream(stderr) << step["name"].toString() << ": " << timeText(step["stall"].toDouble()) << ", "
                            << timeText(step["processor_time"].toDouble()) << " of processor time\n";
        worst = step["stall"].toDouble() > worst.value("stall").toDouble() ? step.toObject() : worst;
        mostProcessorTime = std::max(mostProcessorTime, step["processor_time"].toDouble());
    }
    const double stall = worst.value("stall").toDouble();
    printRow(work + ": longest stall", timeText(stall) + " (" + worst.value("name").toString() + ')', {},
             timeText(mostProcessorTime) + " of processor time at most", QString("at most %1 ms").arg(limit),
             stall <= limit);
    printMemory(run, 300);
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

void benchWindow(int rows) {
    Publisher w;
    compressQuickly(w);
    Filler filler(w);
    const int readersEvents = std::min(rows, 10'000);
    stage("Loading " + countText(rows) + " rows", [&] {
        filler.addRows(rows, true);
        w.db().run("update processor_webhooks set error = 'failed:Billing::Error: refused' where error is not null");
        filler.addRowsToModelReader(readersEvents - 3);
        w.setUp(true);
    });
    w.stripe().inject({.kind = Fault::Latency, .delay = 300ms});
    watchWindow(w, "Parked, " + countText(rows) + " rows of one cause", {"parked", "parkedRows"}, 50);
    watchWindow(w, "A reader with " + countText(readersEvents) + " events",
                {"reader", "timeline", filler.modelReader().email}, 33);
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
