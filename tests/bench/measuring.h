#pragma once

#include "tests/support/publisher.h"

#include <QProcess>

namespace readerdesk::testing {

/// Stripe's latency where the work that is measured is ours, which a longer one would hide.
constexpr auto shortLatency = 10ms;

/// Does `work`, and says on standard error how long it took.
void stage(const QString& name, const std::function<void()>& work);
double millisecondsOf(const std::function<void()>& work);
double median(QList<double> values);
double medianMilliseconds(int runs, const std::function<void()>& work);

QString timeText(double milliseconds);
QString ratioText(double ratio);
QString countText(qint64 count);

/// One row of the Markdown table on standard output. Without `reached`, the row has no target.
void printRow(const QString& work, const QString& measured, const QString& baseline, const QString& outcome,
              const QString& target = {}, std::optional<bool> reached = {});

/// A program of this build, by its path from build/tests.
QString builtProgram(const QString& path);
QProcessEnvironment environmentAs(Publisher& w, Role role, std::optional<int> requestsPerSecond = {});

struct ProgramRun {
    QJsonObject answer;
    double milliseconds = 0;
    qint64 megabytes = 0; ///< Peak resident memory
};

/// Runs a program that prints one JSON object.
ProgramRun measureProgram(const QProcessEnvironment& environment, const QString& program, const QStringList& arguments);
/// Runs `readerdesk` as an engineer.
ProgramRun measureCommand(Publisher& w, const QStringList& arguments, std::optional<int> requestsPerSecond = {});
void printMemory(const ProgramRun& run, int limit);

/// The milliseconds that a list of this many objects takes page after page, reckoned from its first pages.
double pageAfterPage(Publisher& w, const QString& path, int objects);
/// Of the requests that Stripe has logged.
void printBusiestSecond(Publisher& w);

/// A benchmark of work that went wrong measures nothing, so this throws.
void insist(bool holds, const QString& what);

sandbox::Reader readerOfTwoYears(Publisher& w);

void benchLookUp(const QList<int>& sizes);
void benchVerdict();
void benchAudit(int events);
void benchUnindexedAudit(int rows);
void benchSlowPages(int subscriptions);
void benchReconcile(int many);
void benchSites(QStringList sites, int subscribers);
void benchParked(int rows);
void benchWindow(int rows);
void benchStart();

} // namespace readerdesk::testing
