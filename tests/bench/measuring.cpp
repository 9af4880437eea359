#include "tests/bench/measuring.h"

#include "app/sandbox/demo/demo.h"

#include <QJsonDocument>
#include <QTextStream>

namespace readerdesk::testing {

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

QProcessEnvironment environmentAs(Publisher& w, Role role) {
    QProcessEnvironment environment = sandbox::environmentFor(w, w.writeConfig({.login = w.login(role)}));
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"}) {
        environment.insert(folder, w.folder());
    }
    return environment;
}

ProgramRun measureProgram(Publisher& w, Role role, const QString& program, const QStringList& arguments) {
    QProcess process;
    process.setProcessEnvironment(environmentAs(w, role));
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

void insist(bool holds, const QString& what) {
    if (!holds) {
        throw Failure(FailureCode::InternalError, what);
    }
}

} // namespace readerdesk::testing
