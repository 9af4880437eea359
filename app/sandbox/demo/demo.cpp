#include "app/sandbox/demo/demo.h"

#include "app/sandbox/demo/stage.h"

#include <QProcess>

namespace readerdesk::sandbox {

void runOrThrow(const World& world, const QString& config, const QString& program, const QStringList& arguments,
                const QString& advice) {
    QProcess process;
    process.setProcessEnvironment(environmentFor(world, config));
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        throw std::runtime_error(
            QString("`readerdesk %1` failed%2.\n%3").arg(arguments.first(), advice, process.readAll()).toStdString());
    }
}

Demo playDemo(World& world, std::optional<Trouble> trouble) {
    world.plan("price_digital_eur", {.name = "Digital monthly (euro)", .amount = 850, .currency = "EUR"});
    world.plan("price_digital_gbp", {.name = "Digital monthly (UK)", .amount = 799, .currency = "GBP"});
    world.plan("price_digital_jpy", {.name = "Digital monthly (Japan)", .amount = 1200, .currency = "JPY"});
    world.plan("price_student", {.name = "Student", .amount = 400});
    // On sale with no plan, and nobody has bought it yet.
    world.stripe().put(merged(makePrice("price_spring_offer", "Spring offer", 500, "usd", "month"),
                              {{"product", world.stripe().object("price_digital").value("product")}}));
    world.stripe().setEnabledEvents(world.stripe().enabledEvents() << "charge.refunded" << "charge.dispute.created");

    Stage stage(world, trouble);
    const bool onBilling = world.site().isBilling();
    (onBilling ? playCases : playCasesOfAnySite)(stage);
    playMoney(stage);
    if (onBilling) {
        playIncidents(stage);
    }
    playCrowd(stage);
    if (trouble) {
        playTroubledHour(stage);
    }
    if (onBilling) {
        playUnsentCancellations(stage);
    }
    if (trouble) {
        causeTrouble(world, *trouble);
    }
    std::ranges::sort(stage.demo.outage, {}, &Event::created);
    world.db().run("analyze");
    return stage.demo;
}

QProcessEnvironment environmentFor(const World& world, const QString& configFile) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    // Real keys and alert addresses have no place in the demo.
    for (const QString& name : environment.keys()) {
        if (name.startsWith("STRIPE_") || name == "READERDESK_ALERT_WEBHOOK" || name == "CREDENTIALS_DIRECTORY") {
            environment.remove(name);
        }
    }
    environment.insert("READERDESK_CONFIG", configFile);
    environment.insert("STRIPE_API_KEY", world.stripeKey());
    return environment;
}

QString draftProfile(World& world, const QString& program) {
    if (!world.site().integration.isEmpty()) {
        return {};
    }
    const QString file = world.folder() + "/drafted.toml";
    runOrThrow(world, world.writeConfig(), program, {"source", "--draft", file}, {});
    return QString("[source]\nprofile = \"%1\"\n\n").arg(file);
}

QString setUpDemo(World& world, const QString& program, const QString& source) {
    runOrThrow(world, world.writeConfig({.login = Cluster::superuser, .after = source}), program,
               {"setup", "--yes", "--indexes"}, "; --no-setup skips it");
    QString tables = "[replies]\nsign_in_url = \"https://news.example/sign-in\"\n"
                     "subscribe_url = \"https://news.example/subscribe\"\n"
                     "update_card_url = \"https://news.example/account/card\"\n\n";
    for (const QString role : {"engineer", "support"}) {
        const QString login = world.addLogin("demo_" + role, "readerdesk_" + role);
        tables += QString("[environments.%1.database]\nurl = \"%2\"\n\n").arg(role, world.databaseUrl(login));
    }
    return world.writeConfig({.before = "default_environment = \"engineer\"\n", .after = source + tables});
}

} // namespace readerdesk::sandbox
