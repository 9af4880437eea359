#pragma once

#include "tests/support/publisher.h"

#include <QProcess>

namespace readerdesk::testing {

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
QProcessEnvironment environmentAs(Publisher& w, Role role);

struct ProgramRun {
    QJsonObject answer;
    double milliseconds = 0;
    qint64 megabytes = 0; ///< Peak resident memory
};

/// Runs a program that prints one JSON object.
ProgramRun measureProgram(Publisher& w, Role role, const QString& program, const QStringList& arguments);

/// A benchmark of work that went wrong measures nothing, so this throws.
void insist(bool holds, const QString& what);

sandbox::Reader readerOfTwoYears(Publisher& w);

void benchLookUp(const QList<int>& sizes);
void benchVerdict();
void benchAudit();
void benchReconcile(int many);
void benchSites(QStringList sites, int subscribers);
void benchParked(int rows);
void benchWindow();
void benchStart();

} // namespace readerdesk::testing
