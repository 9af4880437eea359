#include "tests/bench/measuring.h"

#include "app/sandbox/demo/demo.h"

#include <QFile>
#include <QJsonDocument>
#include <QTextStream>

namespace readerdesk::testing {

void stage(const QString& name, const std::function<void()>& work) {
    const double time = millisecondsOf(work);
    QTextStream(stderr) << name << ": " << timeText(time) << '\n';
}

double millisecondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double median(QList<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

double medianMilliseconds(int runs, const std::function<void()>& work) {
    QList<double> times(runs);
    std::ranges::generate(times, [&] { return millisecondsOf(work); });
    return median(times);
}

QString timeText(double milliseconds) {
    return milliseconds >= 2000 ? QString::number(milliseconds / 1000, 'f', 1) + " s"
                                : QString::number(milliseconds, 'f', milliseconds < 20 ? 1 : 0) + " ms";
}

QString ratioText(double ratio) {
    return QString::number(ratio, 'f', ratio < 20 ? 1 : 0) + "×";
}

QString countText(qint64 count) {
    return QLocale(QLocale::English).toString(count);
}

void printRow(const QString& work, const QString& measured, const QString& baseline, const QString& outcome,
              const QString& target, std::optional<bool> reached) {
    const QString judged = reached == false ? target + " (missed)" : target;
    QTextStream(stdout) << "| " << QStringList{work, measured, baseline, outcome, judged}.join(" | ") << " |\n";
}

QString builtProgram(const QString& path) {
    return QCoreApplication::applicationDirPath() + '/' + path;
}

QProcessEnvironment environmentAs(Publisher& w, Role role, std::optional<int> requestsPerSecond) {
    QFile config(w.writeConfig({.login = w.login(role)}));
    if (requestsPerSecond) {
        insist(config.open(QIODevice::ReadWrite), config.errorString());
        const QByteArray text = config.readAll().replace(
            "[stripe]\n", "[stripe]\nrequests_per_second = " + QByteArray::number(*requestsPerSecond) + '\n');
        config.seek(0);
        config.write(text);
    }
    QProcessEnvironment environment = sandbox::environmentFor(w, config.fileName());
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"}) {
        environment.insert(folder, w.folder());
    }
    return environment;
}

ProgramRun measureProgram(const QProcessEnvironment& environment, const QString& program,
                          const QStringList& arguments) {
    QProcess process;
    process.setProcessEnvironment(environment);
    ProgramRun run;
    run.milliseconds = millisecondsOf([&] {
        process.start("/usr/bin/time", QStringList{"--format=%M", builtProgram(program)} + arguments);
        process.waitForFinished(-1);
    });
    const QByteArray out = process.readAllStandardOutput();
    const QByteArray err = process.readAllStandardError().trimmed();
    run.answer = QJsonDocument::fromJson(out).object();
    run.megabytes = err.split('\n').last().toLongLong() / 1024;
    insist(!run.answer.isEmpty() && !run.answer.contains(u"error"),
           program + " said: " + out.left(500) + err.left(500));
    return run;
}

ProgramRun measureCommand(Publisher& w, const QStringList& arguments, std::optional<int> requestsPerSecond) {
    return measureProgram(environmentAs(w, Role::Engineer, requestsPerSecond), "../bin/readerdesk", arguments);
}

void printMemory(const ProgramRun& run, int limit) {
    printRow("Its memory", QString("%1 MB").arg(run.megabytes), {}, {}, QString("under %1 MB").arg(limit),
             run.megabytes < limit);
}

double pageAfterPage(Publisher& w, const QString& path, int objects) {
    constexpr int sample = 3;
    const stripe::Api& api = w.as(Role::None).stripe();
    int pages = 0;
    const double time =
        millisecondsOf([&] { api.forEachPage(path, {}, [&](const stripe::Page&) { return ++pages < sample; }); });
    return time / pages * objects / 100;
}

void printBusiestSecond(Publisher& w) {
    const QList<sandbox::LoggedRequest> requests = w.stripe().requests();
    qsizetype most = 0;
    for (auto first = requests.begin(), last = first; last != requests.end(); ++last) {
        while (last->at - first->at >= 1s) {
            ++first;
        }
        most = std::max(most, last - first + 1);
    }
    const qsizetype refused = std::ranges::count(requests, 429, &sandbox::LoggedRequest::status);
    printRow("Its busiest second", QString("%1 of %2 requests, %3 refused").arg(most).arg(requests.size()).arg(refused),
             {}, {}, "at most 20, none refused", most <= 20 && refused == 0);
}

void insist(bool holds, const QString& what) {
    if (!holds) {
        throw Failure(FailureCode::InternalError, what);
    }
}

} // namespace readerdesk::testing
