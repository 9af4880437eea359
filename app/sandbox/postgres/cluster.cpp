#include "app/sandbox/postgres/cluster.h"

#include "app/sandbox/postgres/database.h"
#include "app/sandbox/postgres/janitor.h"
#include "app/sandbox/resource.h"

#include <QDir>
#include <QNetworkProxy>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTcpServer>
#include <QTemporaryDir>
#include <grp.h>
#include <optional>
#include <pwd.h>
#include <unistd.h>

namespace readerdesk::sandbox {
namespace {

struct SystemUser {
    uid_t user;
    gid_t group;
};

/// PostgreSQL refuses to run as root, so root lends it another user.
std::optional<SystemUser> serverUser() {
    if (geteuid() != 0) {
        return std::nullopt;
    }
    for (const char* name : {"postgres", "nobody"}) {
        if (const passwd* entry = getpwnam(name)) {
            return SystemUser{entry->pw_uid, entry->pw_gid};
        }
    }
    throw std::runtime_error("PostgreSQL cannot run as root, and there is no user postgres or nobody");
}

void giveToServer(const QString& path) {
    const auto owner = serverUser();
    if (owner && chown(QFile::encodeName(path), owner->user, owner->group) != 0) {
        throw std::runtime_error("Cannot hand " + path.toStdString() + " to the server's user");
    }
}

QString makeClusterFolder() {
    QTemporaryDir folder(QDir::temp().absoluteFilePath("readerdesk-sandbox-XXXXXX"));
    if (!folder.isValid()) {
        throw std::runtime_error("Cannot make a temporary folder: " + folder.errorString().toStdString());
    }
    folder.setAutoRemove(false);
    QFile::setPermissions(folder.path(), QFile::permissions(folder.path()) | QFile::ExeGroup | QFile::ExeOther);
    return folder.path();
}

quint16 freeLoopbackPort() {
    QTcpServer probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

} // namespace

Cluster::Cluster(const ClusterOptions& options)
    : m_folder(makeClusterFolder()), m_janitor(std::make_unique<Janitor>(m_folder, dataFolder() + "/postmaster.pid")) {
    QDir(m_folder).mkdir("server");
    giveToServer(m_folder + "/server");
    if (options.replicaOf) {
        runProgram("pg_basebackup",
                   {"--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--dbname", options.replicaOf->url()});
    } else {
        initialize();
    }
    configure(options.settings);
    startOnFreePort();
    if (!options.replicaOf) {
        Database(url()).run(QString("create role %1 login; create role %2").arg(onlooker, passwordRole));
    }
}

Cluster::~Cluster() = default;

Cluster& Cluster::shared() {
    static Cluster cluster;
    return cluster;
}

QString Cluster::binFolder() {
    if (qEnvironmentVariableIsSet("READERDESK_POSTGRES")) {
        return qEnvironmentVariable("READERDESK_POSTGRES");
    }
    // Debian keeps the server's programs off the PATH, in a folder for each version.
    const QDir versions("/usr/lib/postgresql");
    QStringList names = versions.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    std::ranges::sort(names, std::greater(), [](const QString& name) { return name.toDouble(); });
    for (const QString& name : names) {
        if (versions.exists(name + "/bin/initdb")) {
            return versions.filePath(name + "/bin");
        }
    }
    const QString initdb = QStandardPaths::findExecutable("initdb");
    if (initdb.isEmpty()) {
        throw std::runtime_error("The sandbox needs a PostgreSQL server: install the package postgresql");
    }
    return QFileInfo(initdb).canonicalPath();
}

void Cluster::initialize() {
    runProgram("initdb", {"--username", superuser, "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"});
    writeFile(dataFolder() + "/pg_hba.conf", QString("host all +%1 127.0.0.1/32 scram-sha-256\n"
                                                     "host all all 127.0.0.1/32 trust\n"
                                                     "host replication all 127.0.0.1/32 trust\n")
                                                 .arg(passwordRole)
                                                 .toUtf8());
    configure({{"listen_addresses", "127.0.0.1"},
               {"unix_socket_directories", ""},
               {"fsync", "off"},
               {"full_page_writes", "off"},
               {"timezone", "Australia/Adelaide"}});
}

void Cluster::startOnFreePort() {
    // Another process can take the port between the probe and the start.
    for (int attemptsLeft = 3; !m_running; --attemptsLeft) {
        m_port = freeLoopbackPort();
        try {
            start();
        } catch (const std::runtime_error&) {
            if (attemptsLeft == 1) {
                throw;
            }
        }
    }
}

QString Cluster::createDatabase(const QString& kind, const QString& sql) {
    static const QRegularExpression punctuation("\\W");
    const QString stem = QString(kind).replace(punctuation, "_");
    const std::lock_guard lock(m_templatesMutex);
    Database admin(url());
    if (!m_templates.contains(stem)) {
        admin.run("create database " + stem + "_template");
        Database model(url(stem + "_template"));
        model.run(sql);
        for (const QString& schema : model.column("select distinct schemaname from pg_stat_user_tables")) {
            model.run(QString("grant usage on schema %1 to %2; grant select on all tables in schema %1 to %2")
                          .arg(schema, onlooker));
        }
        m_templates << stem;
    }
    QString name = QString("%1_%2").arg(stem).arg(++m_databases);
    admin.run("create database " + name + " template " + stem + "_template");
    return name;
}

void Cluster::dropDatabase(const QString& name) const {
    Database(url()).run("drop database " + Database::quoted(name) + " with (force)");
}

QString Cluster::url(const QString& database, const QString& login) const {
    return QString("postgresql://%1@127.0.0.1:%2/%3")
        .arg(QUrl::toPercentEncoding(login), QString::number(m_port), database);
}

void Cluster::start() {
    if (!m_running) {
        runProgram("pg_ctl", {"start", "--wait", "--log=log", "-o", QString("-p %1").arg(m_port)});
        m_running = true;
    }
}

void Cluster::stop() {
    if (m_running) {
        runProgram("pg_ctl", {"stop", "--wait", "--mode=fast"});
        m_running = false;
    }
}

void Cluster::restart() {
    stop();
    start();
}

void Cluster::configure(const QMap<QString, QString>& settings) {
    QString lines;
    for (auto [name, value] : settings.asKeyValueRange()) {
        lines += QString("%1 = '%2'\n").arg(name, QString(value).replace('\'', "''"));
    }
    writeFile(dataFolder() + "/postgresql.conf", lines.toUtf8(), QIODevice::Append);
}

QString Cluster::addServerFile(const QString& name, const QByteArray& content) {
    QString path = dataFolder() + '/' + name;
    writeFile(path, content);
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
    giveToServer(path);
    return path;
}

void Cluster::runProgram(const QString& program, const QStringList& arguments) const {
    QProcess process;
    process.setWorkingDirectory(m_folder + "/server");
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setChildProcessModifier([owner = serverUser()] {
        setsid();
        if (owner && (setgroups(0, nullptr) != 0 || setgid(owner->group) != 0 || setuid(owner->user) != 0)) {
            _exit(EXIT_FAILURE);
        }
    });
    process.start(binFolder() + '/' + program, QStringList{"-D", dataFolder()} + arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        QFile log(m_folder + "/server/log");
        const QByteArray logged = log.open(QIODevice::ReadOnly) ? log.readAll().right(1000) : QByteArray();
        throw std::runtime_error((program.toUtf8() + " failed: " + process.readAll() + logged).toStdString());
    }
}

} // namespace readerdesk::sandbox
