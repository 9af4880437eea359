#include "tests/models/workflows/pipeline/scene.h"

#include "app/cli/run.h"

#include <QJsonDocument>

namespace readerdesk::testing {

QStringList Scene::Reply::column(const QString& list, const QString& field) const {
    QStringList values;
    for (const QJsonValue entry : json[list].toArray()) {
        values.append(entry[field].toVariant().toString());
    }
    values.sort();
    return values;
}

Configuration Scene::configuration() {
    Configuration configuration = world.configurationFor(login);
    configuration.stripe.key = key;
    return configuration;
}

Scene::Reply Scene::run(const QStringList& arguments) {
    Reply reply;
    QTextStream out(&reply.text);
    reply.status =
        cli::run(arguments, {&out, &out}, [this](const QString&, const QString&) { return configuration(); });
    out.flush();
    reply.json = QJsonDocument::fromJson(reply.text.toUtf8()).object();
    return reply;
}

Scene::Reply Scene::ask(const QStringList& arguments) {
    return run(arguments + QStringList{"--json"});
}

Scene::Reply Scene::act(const QStringList& arguments) {
    return ask(arguments + QStringList{"--yes", "--reason", "ticket 4821"});
}

QList<sandbox::Event> Scene::payments(sandbox::Ago newest, int count, sandbox::Ago step, sandbox::Fate fate) {
    if (!m_payer) {
        m_payer = world.subscribe(world.reader(), 20 * sandbox::day);
    }
    QList<sandbox::Event> events;
    for (int index = 0; index < count; ++index) {
        events.append(world.invoice(*m_payer, newest + step * index, fate));
    }
    return events;
}

QStringList sortedIds(const QList<sandbox::Event>& events) {
    QStringList ids;
    for (const sandbox::Event& event : events) {
        ids.append(event.id);
    }
    ids.sort();
    return ids;
}

} // namespace readerdesk::testing
