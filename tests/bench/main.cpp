#include "tests/bench/measuring.h"

#include <QCommandLineParser>
#include <spdlog/spdlog.h>

using namespace readerdesk::testing;

namespace {

struct Part {
    QString name;
    QList<int> sizes; ///< Unless others are given
    std::function<void(const QList<int>&)> measure;
};

Part sized(const QString& name, int size, const std::function<void(int)>& measure) {
    return {name, {size}, [measure](const QList<int>& sizes) { std::ranges::for_each(sizes, measure); }};
}

QList<Part> allParts(const QStringList& sites) {
    return {{"lookup", {20'000, 200'000}, benchLookUp},
            {"verdict", {}, [](const QList<int>&) { benchVerdict(); }},
            sized("audit", 20'000, benchAudit),
            sized("unindexed", 100'000, benchUnindexedAudit),
            sized("pages", 20'000, benchSlowPages),
            sized("reconcile", 20'000, benchReconcile),
            sized("sites", 10'000, [sites](int size) { benchSites(sites, size); }),
            sized("parked", 100'000, benchParked),
            sized("window", 100'000, benchWindow),
            {"start", {}, [](const QList<int>&) { benchStart(); }}};
}

/// From "lookup" or "lookup=20000,200000".
Part partNamed(const QString& argument, const QList<Part>& parts) {
    const QString name = argument.section('=', 0, 0);
    const auto found = std::ranges::find(parts, name, &Part::name);
    insist(found != parts.end(), "There is no part " + name);
    Part part = *found;
    if (argument.contains('=')) {
        insist(!part.sizes.isEmpty(), name + " has no size.");
        part.sizes.clear();
        for (const QString& size : argument.section('=', 1).split(',')) {
            part.sizes.append(size.toInt());
            insist(size.toInt() >= 2000, "Sizes are numbers from 2000 up, with commas between them and none within.");
        }
        std::ranges::sort(part.sizes);
    }
    return part;
}

} // namespace

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    spdlog::set_level(spdlog::level::off);
    const QStringList builtIn = readerdesk::sandbox::Site::builtIn();
    QStringList usual;
    for (const Part& part : allParts({})) {
        usual.append(part.sizes.isEmpty() ? part.name : part.name + '=' + QString::number(part.sizes.last()));
    }
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Measures Readerdesk against baselines of the same run, and prints a Markdown table.");
    parser.addHelpOption();
    parser.addOption({"sites", "The stand-ins that sites sets beside billing.", "NAME,NAME", builtIn.join(',')});
    parser.addPositionalArgument("parts", usual.join(", ") + ". All by default.", "[PART[=SIZE,…]…]");
    parser.process(application);

    const QStringList sites = parser.value("sites").split(',');
    insist(std::ranges::all_of(sites, [&](const QString& site) { return builtIn.contains(site); }),
           "--sites takes some of " + builtIn.join(','));
    const QList<Part> parts = allParts(sites);
    QList<Part> wanted;
    for (const QString& argument : parser.positionalArguments()) {
        wanted.append(partNamed(argument, parts));
    }

    printRow("Work", "Measured", "Baseline", "Result", "Target");
    printRow("---", "---", "---", "---", "---");
    int status = 0;
    for (const Part& part : wanted.isEmpty() ? parts : wanted) {
        try {
            stage("All of " + part.name, [&] { part.measure(part.sizes); });
        } catch (const readerdesk::Failure& failure) {
            qCritical().noquote() << part.name + ':' << failure.message;
            status = 1;
        }
    }
    return status;
} catch (const readerdesk::Failure& failure) {
    qCritical().noquote() << failure.message;
    return 1;
} catch (const std::exception& error) {
    qCritical() << error.what();
    return 1;
}
