#include "tests/bench/measuring.h"

#include <QCommandLineParser>
#include <spdlog/spdlog.h>

using namespace readerdesk::testing;

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    spdlog::set_level(spdlog::level::off);
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Measures Readerdesk against baselines of the same run, and prints a Markdown table.");
    parser.addHelpOption();
    parser.addOption(
        {"rows", "Sizes of the webhook table for lookup. A million rows take 4 GB of disk.", "N,N", "20000,200000"});
    parser.addOption({"parked-rows", "The length of the parked queue.", "N", "1000000"});
    parser.addOption({"subscriptions", "How many there are for reconcile and sites.", "N", "100000"});
    parser.addOption({"sites", "The stand-ins that sites sets beside billing.", "NAME,NAME",
                      readerdesk::sandbox::Site::builtIn().join(',')});
    parser.addPositionalArgument("parts",
                                 "lookup, verdict, audit, reconcile, sites, parked, window, start. All by default.");
    parser.process(application);

    QList<int> sizes;
    for (const QString& size : parser.value("rows").split(',')) {
        sizes.append(size.toInt());
    }
    std::ranges::sort(sizes);
    insist(sizes.first() >= 1000, "--rows takes numbers from 1000 up, with commas between them and none within.");
    const int subscriptions = parser.value("subscriptions").toInt();
    insist(subscriptions >= 1000 && subscriptions % 1000 == 0,
           "--subscriptions takes whole thousands, with no commas.");
    const QStringList sites = parser.value("sites").split(',');
    const QStringList builtIn = readerdesk::sandbox::Site::builtIn();
    insist(std::ranges::all_of(sites, [&](const QString& site) { return builtIn.contains(site); }),
           "--sites takes some of " + builtIn.join(','));
    const QList<std::pair<QString, std::function<void()>>> parts = {
        {"lookup", [&] { benchLookUp(sizes); }},
        {"verdict", benchVerdict},
        {"audit", benchAudit},
        {"reconcile", [&] { benchReconcile(subscriptions); }},
        {"sites", [&] { benchSites(sites, subscriptions); }},
        {"parked", [&] { benchParked(parser.value("parked-rows").toInt()); }},
        {"window", benchWindow},
        {"start", benchStart}};
    const QStringList wanted = parser.positionalArguments();
    for (const QString& name : wanted) {
        insist(std::ranges::any_of(parts, [&](const auto& part) { return part.first == name; }),
               "There is no part " + name);
    }

    printRow("Work", "Measured", "Baseline", "Result", "Target");
    printRow("---", "---", "---", "---", "---");
    for (const auto& [name, measure] : parts) {
        if (wanted.isEmpty() || wanted.contains(name)) {
            measure();
        }
    }
    return 0;
} catch (const readerdesk::Failure& failure) {
    qCritical().noquote() << failure.message;
    return 1;
} catch (const std::exception& error) {
    qCritical() << error.what();
    return 1;
}
