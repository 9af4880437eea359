#include "app/sandbox/demo/demo.h"

#include <QCoreApplication>
#include <QProcess>
#include <QStandardPaths>
#include <csignal>
#include <iostream>

using namespace readerdesk::sandbox;

namespace {

constexpr auto usage =
    R"(Usage: readerdesk-sandbox [--site NAME] [--no-setup] [--state STATE] [--serve | READERDESK ARGUMENTS]
       readerdesk-sandbox --tell ADDRESS mend|ping

Starts a private PostgreSQL server, a Stripe simulator and a stand-in for a site, fills them with made-up readers,
and runs readerdesk there: its window, or the command given. Everything is removed afterwards.

  --site NAME    The site: billing (the default), dj-stripe, dj-stripe-2.8, pay, cashier, cashier-spatie, better-auth,
                 supabase-sync or stripe-sync; or own-table, own-team or own-flag, home-grown with a drafted profile
  --serve        Print the variables that point readerdesk at the sandbox, and stay up until Ctrl+C
  --no-setup     Leave readerdesk's schema out, and connect with a login that can only read
  --state STATE  Start in trouble, to rehearse the runbook: not_delivering, refusing, unconfigured or not_acting
  --tell         Have the running sandbox that printed ADDRESS mend its trouble, or send a ping
)";

constexpr int signalledExit = 128;
std::atomic<int> stopSignal = 0;
std::atomic<pid_t> runningChild = 0;

/// Until this is called a signal ends the process at once, and the cluster's janitor cleans up.
void catchStopSignals() {
    struct sigaction action = {};
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    action.sa_sigaction = [](int number, siginfo_t* info, void*) {
        stopSignal = number;
        // The terminal, which has no pid, signals the child itself.
        if (const pid_t child = runningChild; child > 0 && info->si_pid != 0) {
            kill(child, number);
        }
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        sigaction(number, &action, nullptr);
    }
}

QString findReaderdesk() {
    const QString beside = QStandardPaths::findExecutable("readerdesk", {QCoreApplication::applicationDirPath()});
    QString program = beside.isEmpty() ? QStandardPaths::findExecutable("readerdesk") : beside;
    if (program.isEmpty()) {
        throw std::runtime_error("There is no readerdesk beside this program or on the PATH");
    }
    return program;
}

void printAddresses(const Demo& demo) {
    std::cerr << "Addresses to try:\n";
    for (const DemoCase& each : demo.cases) {
        std::cerr << "  " << each.email.leftJustified(31).toStdString() << each.story.toStdString() << '\n';
    }
    std::cerr << "An outage lost " << demo.outage.size()
              << " events two days ago: see Audit, or `audit --hours 168`.\n\n";
}

void printOrders(const Rehearsal& rehearsal, bool inTrouble) {
    const std::string tell = (QCoreApplication::applicationFilePath() + " --tell " + rehearsal.address()).toStdString();
    if (inTrouble) {
        std::cerr << "The pipeline is in trouble: see Health. To mend it, run in another terminal\n  " << tell
                  << " mend\n";
    }
    std::cerr << "To have Stripe send a ping:\n  " << tell << " ping\n\n";
}

int serve(const World& world, const QString& config) {
    catchStopSignals();
    std::cout << "export READERDESK_CONFIG='" << QString(config).replace('\'', "'\\''").toStdString() << "'\n"
              << "export STRIPE_API_KEY=" << world.stripeKey().toStdString() << '\n'
              << std::flush;
    std::cerr << "The sandbox is up. Ctrl+C removes it.\n";
    while (stopSignal == 0) {
        QThread::msleep(50);
    }
    return 0;
}

int runReaderdesk(const QString& program, const QStringList& arguments, const QProcessEnvironment& environment) {
    QProcess child;
    child.setProcessEnvironment(environment);
    child.setProcessChannelMode(QProcess::ForwardedChannels);
    child.setInputChannelMode(QProcess::ForwardedInputChannel);
    child.start(program, arguments);
    if (!child.waitForStarted(-1)) {
        throw std::runtime_error(("Cannot run " + program + ": " + child.errorString()).toStdString());
    }
    runningChild = pid_t(child.processId());
    catchStopSignals();
    child.waitForFinished(-1);
    runningChild = 0;
    return child.exitCode() + (child.exitStatus() == QProcess::CrashExit ? signalledExit : 0);
}

int misused() {
    std::cerr << usage;
    return 2;
}

int tellSandbox(const QStringList& operands) {
    if (operands.size() != 2) {
        return misused();
    }
    std::cout << Rehearsal::tell(operands[0], operands[1]).toStdString() << '\n';
    return 0;
}

int runSandbox(QStringList arguments) {
    if (arguments.value(0) == "--tell") {
        return tellSandbox(arguments.mid(1));
    }
    std::optional<Trouble> trouble;
    if (const qsizetype option = arguments.indexOf("--state"); option >= 0) {
        const QString name = arguments.value(option + 1).replace('-', '_');
        if (!troublesByName().contains(name)) {
            return misused();
        }
        trouble = troublesByName()[name];
        arguments.remove(option, 2);
    }
    QString site = "billing";
    if (const qsizetype option = arguments.indexOf("--site"); option >= 0) {
        site = arguments.value(option + 1);
        if (!Site::names().contains(site)) {
            return misused();
        }
        arguments.remove(option, 2);
    }
    const bool serving = arguments.removeOne("--serve");
    const bool settingUp = !arguments.removeOne("--no-setup");
    if (arguments == QStringList{"--help"} || arguments == QStringList{"-h"}) {
        std::cout << usage;
        return 0;
    }
    if (serving && !arguments.isEmpty()) {
        return misused();
    }
    const QString program = serving && !settingUp && Site::builtIn().contains(site) ? QString() : findReaderdesk();

    std::cerr << "Starting the sandbox…\n";
    Cluster cluster;
    World world(site, cluster);
    Demo demo = playDemo(world, trouble);
    const QString source = draftProfile(world, program);
    const QString config = settingUp ? setUpDemo(world, program, source) : world.writeConfig({.after = source});
    if (settingUp) {
        playHistory(world, demo, program, config);
    }
    const Rehearsal rehearsal(world);
    printAddresses(demo);
    printOrders(rehearsal, trouble.has_value());
    return serving ? serve(world, config) : runReaderdesk(program, arguments, environmentFor(world, config));
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    // The sandbox's own connections must not follow settings that are meant for a real server.
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys()) {
        if (name.startsWith("PG")) {
            qunsetenv(name.toLocal8Bit());
        }
    }
    try {
        return runSandbox(QCoreApplication::arguments().mid(1));
    } catch (const std::exception& error) {
        std::cerr << "readerdesk-sandbox: " << error.what() << '\n';
        return 1;
    }
}
