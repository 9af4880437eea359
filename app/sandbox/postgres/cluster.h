#pragma once

#include <QMap>
#include <QStringList>
#include <memory>
#include <mutex>

namespace readerdesk::sandbox {

class Cluster;
class Janitor;

struct ClusterOptions {
    QMap<QString, QString> settings;    ///< For postgresql.conf.
    const Cluster* replicaOf = nullptr; ///< Makes a read-only standby that streams from that cluster.
};

/// A private PostgreSQL server on 127.0.0.1, in a temporary folder and in a time zone far from UTC. Server and folder
/// go with this object, or with this process however it ends.
///
/// `postgres` is the superuser and `onlooker` may only SELECT. No login needs a password, except the members of
/// `password_required`.
class Cluster {
public:
    static constexpr auto superuser = "postgres";
    static constexpr auto onlooker = "onlooker";
    static constexpr auto passwordRole = "password_required";

    explicit Cluster(const ClusterOptions& options = {});
    ~Cluster();

    /// The cluster that every World of this process uses unless told otherwise. It starts on first use.
    static Cluster& shared();

    /// Makes a database with what `sql` creates, all of which `onlooker` may read, and returns its name. The SQL runs
    /// once for each `kind`.
    QString createDatabase(const QString& kind, const QString& sql);
    void dropDatabase(const QString& name) const;
    QString url(const QString& database = "postgres", const QString& login = superuser) const;

    /// Ends every session. The port stays the same across a restart.
    void stop();
    void start();
    void restart();
    /// Takes effect at the next start.
    void configure(const QMap<QString, QString>& settings);
    /// Writes a file that only the server's user can read, as a TLS key must be, and returns its path.
    QString addServerFile(const QString& name, const QByteArray& content);

    quint16 port() const { return m_port; }
    /// A scratch folder that is removed with the cluster.
    QString folder() const { return m_folder; }
    QString dataFolder() const { return m_folder + "/server/data"; }
    /// Where initdb, psql and the rest are: READERDESK_POSTGRES, or else the system's newest.
    static QString binFolder();

private:
    void initialize();
    void startOnFreePort();
    void runProgram(const QString& program, const QStringList& arguments) const;

    QString m_folder;
    std::unique_ptr<Janitor> m_janitor;
    quint16 m_port = 0;
    bool m_running = false;
    std::mutex m_templatesMutex;
    QStringList m_templates;
    int m_databases = 0;
};

} // namespace readerdesk::sandbox
