#include "tests/interop/real_site.h"

#include "app/sandbox/demo/demo.h"
#include "app/sandbox/http/client.h"
#include "app/sandbox/resource.h"
#include "app/sandbox/stripe/signature.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QUrl>

namespace readerdesk::testing {

using sandbox::Cluster, sandbox::StripeSimulator;

RealSite::RealSite(sandbox::World& world)
    : m_world(&world), m_database(world.cluster().createDatabase("real", "select")) {
    // Nothing else of this process's environment, so that no real key or setting reaches it.
    QProcessEnvironment environment;
    environment.insert("DATABASE_URL", databaseUrl(Cluster::superuser));
    environment.insert("SIMULATOR_PORT", QString::number(QUrl(world.stripeUrl()).port()));
    environment.insert("SIMULATOR_KEY", world.stripeKey());
    environment.insert("SIMULATOR_SECRET", StripeSimulator::signingSecret);
    environment.insert("SIMULATOR_ACCOUNT", StripeSimulator::accountId);
    m_node.setProcessEnvironment(environment);
    m_node.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_node.start("node", {READERDESK_SOURCE "/tests/interop/sites/server.js", world.site().name});
    if (!m_node.waitForReadyRead(-1)) {
        throw std::runtime_error("Node did not start " + world.site().name.toStdString());
    }
    m_url = m_node.readLine().trimmed();
    world.stripe().update(StripeSimulator::endpointId, {{"url", m_url + "/webhook"}});
    sandbox::Database(databaseUrl(Cluster::superuser))
        .run(QString("grant usage on schema %1 to %2; grant select on all tables in schema %1 to %2")
                 .arg(world.site().integration == "stripe-sync" ? "stripe" : "public", Cluster::onlooker));
}

RealSite::~RealSite() {
    m_node.closeWriteChannel();
    m_node.waitForFinished();
}

QJsonValue RealSite::order(const QString& path, const QJsonObject& given) {
    const sandbox::HttpReply reply = sandbox::fetch("POST", m_url + path, {}, QJsonDocument(given).toJson());
    if (reply.status != 200) {
        throw std::runtime_error(path.toStdString() + ": " + reply.body.toStdString());
    }
    return reply.json().value("result");
}

sandbox::Reader RealSite::signUp() {
    sandbox::Reader reader = m_world->reader();
    order("/sign-up", {{"email", reader.email}, {"customer", reader.stripeId}});
    return reader;
}

QJsonObject RealSite::beginCheckout(const sandbox::Reader& reader) {
    QJsonObject metadata = order("/begin-checkout", {{"email", reader.email}}).toObject();
    if (!metadata.isEmpty()) {
        m_world->db().run(
            R"(insert into subscription (id, plan, "referenceId", "stripeCustomerId", status) values ($1, 'digital', $2, $3, 'incomplete'))",
            {metadata.value("subscriptionId").toString(), reader.id, reader.stripeId});
    }
    return metadata;
}

void RealSite::deliver(const sandbox::Event& event) {
    const QByteArray body = QJsonDocument(event.payload).toJson();
    const QString signature =
        sandbox::stripeSignature(body, StripeSimulator::signingSecret, QDateTime::currentSecsSinceEpoch());
    if (const int status = sandbox::fetch("POST", m_url + "/webhook", {{"Stripe-Signature", signature}}, body).status;
        status != 200) {
        throw std::runtime_error(QString("%1 was answered %2").arg(event.type).arg(status).toStdString());
    }
    m_world->deliver(event, m_world->justNow());
}

bool RealSite::grants(const sandbox::Reader& reader) {
    return order("/grants", {{"email", reader.email}}).toBool();
}

QString RealSite::status(const sandbox::Subscription& subscription) {
    return order("/status", {{"subscription", subscription.id}}).toString();
}

QString RealSite::databaseUrl(const QString& login) const {
    return m_world->cluster().url(m_database, login);
}

QJsonObject RealSite::readerdesk(const QString& login, const QStringList& arguments) {
    const QString config = m_world->folder() + "/real.toml";
    sandbox::writeFile(config, QString("[database]\nurl = \"%1\"\n[stripe]\napi_base = \"%2\"\n")
                                   .arg(databaseUrl(login), m_world->stripeUrl())
                                   .toUtf8());
    if (!profile.isEmpty()) {
        const QString file = m_world->folder() + "/profile.toml";
        sandbox::writeFile(file, profile);
        sandbox::writeFile(config, QString("[source]\nprofile = \"%1\"\n").arg(file).toUtf8(), QIODevice::Append);
    }
    QProcessEnvironment environment = sandbox::environmentFor(*m_world, config);
    environment.insert("XDG_STATE_HOME", m_world->folder());
    environment.insert("XDG_DATA_HOME", m_world->folder());
    QProcess program;
    program.setProcessEnvironment(environment);
    program.start(QCoreApplication::applicationDirPath() + "/../bin/readerdesk", arguments + QStringList{"--json"});
    program.waitForFinished(-1);
    const QByteArray output = program.readAllStandardOutput();
    QJsonObject answer = QJsonDocument::fromJson(output).object();
    if (answer.isEmpty() || answer.contains("error")) {
        throw std::runtime_error(
            (arguments.join(' ').toUtf8() + ": " + output + program.readAllStandardError()).toStdString());
    }
    return answer;
}

} // namespace readerdesk::testing
