#include "app/sandbox/http/client.h"
#include "tests/interop/histories.h"
#include "tests/support/runner.h"

#include <QJsonDocument>

// READERDESK_SEED chooses other histories.
namespace readerdesk::testing {
namespace {

constexpr int readersOnASite = 40;
constexpr auto onlooker = sandbox::Cluster::onlooker;

/// The product on one real integration. Each step adds what it finds wrong.
class Proof {
public:
    Proof(const QString& name, const QString& apiVersion, const QByteArray& profile) : m_world(name), m_site(m_world) {
        m_site.profile = profile;
        m_world.stripe().setApiVersion(apiVersion);
        m_histories.emplace(m_world, m_site, qEnvironmentVariableIntValue("READERDESK_SEED"), readersOnASite);
    }

    QStringList wrongs;

    void compareTheStandIn() {
        const int probe =
            sandbox::fetch("POST", m_world.stripe().object("we_billing").value("url").toString(), {}, "{}").status;
        expect(probe == m_world.site().answers.badSignature, "The stand-in answers an unsigned POST otherwise");
        for (const History& history : m_histories->all) {
            expect(m_world.grants(history.reader) == m_site.grants(history.reader), "The stand-in's access differs",
                   history);
            for (const sandbox::Subscription& each : history.subscriptions) {
                expect(m_world.stored(each).value_or(sandbox::StoredSubscription()).status == m_site.status(each),
                       "The stand-in's row differs", history);
            }
        }
    }

    void recognise() {
        const QJsonObject source = m_site.readerdesk(onlooker, {"source"});
        expect(!m_site.profile.isEmpty() || source["integration"] == m_world.site().integration,
               "Not recognised: " + textOf(source));
    }

    void explainEveryone() {
        static const QStringList agreements{"healthy", "never_subscribed", "subscription_ended", "payment_failed"};
        for (const History& history : m_histories->all) {
            const QJsonObject why = m_site.readerdesk(onlooker, {"why", history.reader.email});
            const bool grants = m_site.grants(history.reader);
            const bool pays = m_histories->pays(history);
            const bool agrees = agreements.contains(why["cause"].toString());
            const QString said = QString(": %1, %2").arg(why["cause"].toString(), why["summary"].toString());
            expect(why["has_access"] == grants, "has_access is not the site's answer" + said, history);
            expect(why["should_have_access"] == pays, "should_have_access is not Stripe's" + said, history);
            expect(!agrees || grants == pays, "A wrong reader was called right" + said, history);
            expect(agrees || history.troubled, "Trouble was found where there was none" + said, history);
            if (!agrees) {
                m_differing << history;
            }
            const QString blamed = why["evidence"].toVariant().toStringList().filter("evt_").value(0);
            expect(why["cause"] != "event_missing" || m_histories->lost.contains(blamed),
                   "An event that arrived was called missing" + said, history);
            if (why["next_step"] == "resend") {
                m_toResend[history.reader.email] = eventsToResend(why);
            }
            (pays ? m_lockedOut : m_freeRiders) += grants != pays ? 1 : 0;
        }
        expect(m_lockedOut > 0 && m_freeRiders > 0, "This seed leaves too little wrong to prove anything");
    }

    void audit() {
        const QJsonObject audit = m_site.readerdesk(onlooker, {"audit", "--hours", "168"});
        QStringList missing;
        for (const QJsonValue each : audit["missing"].toArray()) {
            missing << each["event_id"].toString();
        }
        missing.sort();
        m_histories->lost.sort();
        expect(missing == m_histories->lost,
               QString("The audit has %1 missing, and %2 were lost").arg(missing.size()).arg(m_histories->lost.size()));
        expect(audit["provider_total"] == m_histories->events, "The audit's total is not Stripe's");
    }

    void setUp() {
        m_site.readerdesk(sandbox::Cluster::superuser, {"setup", "--yes", "--indexes"});
        m_engineer = m_world.addLogin(m_world.databaseName() + "_engineer",
                                      sandbox::Database(m_site.databaseUrl(sandbox::Cluster::superuser))
                                          .value("select readerdesk.role_name('engineer')")
                                          .toString());
        for (const QString& secret : m_world.site().secrets) {
            try {
                sandbox::Database(m_site.databaseUrl(m_engineer)).run("select " + secret);
                expect(false, "An engineer can select " + secret);
            } catch (const sandbox::SqlError& error) {
                expect(error.sqlState == "42501", error.what());
            }
        }
    }

    /// For every second reader for whom it was advised, so that the others' rows are left for a write.
    void resendWhereAdvised() {
        bool skips = true;
        for (const History& history : m_differing) {
            if (m_toResend.contains(history.reader.email) && std::exchange(skips, !skips)) {
                resend(history, m_toResend[history.reader.email]);
            }
        }
    }

    void repairEveryone() {
        for (const History& history : m_differing) {
            const QJsonObject done =
                m_site.readerdesk(m_engineer, {"reconcile", history.reader.email, "--yes", "--reason", "interop"});
            // The ladder's second rung: better-auth can be given no new row unless its plans are listed.
            if (!done["held"].toArray().isEmpty() && !eventsToResend(done).isEmpty()) {
                expect(m_site.profile.isEmpty(), "No statement wrote " + textOf(done), history);
                resend(history, eventsToResend(done));
            }
            expect(m_site.grants(history.reader) == m_histories->pays(history), "Still wrong after " + textOf(done),
                   history);
        }
        const QJsonObject left = m_site.readerdesk(m_engineer, {"reconcile", "--all"});
        expect(left["changes"].toArray().isEmpty() && left["held"].toArray().isEmpty(),
               "A run still finds " + textOf(left));
    }

    void applyNewEvents() {
        // The sync engines drop an event of the second that a row's marker has.
        QThread::sleep(1);
        for (const History& history : m_differing) {
            for (const sandbox::Subscription& each : history.subscriptions) {
                if (m_world.stripe().object(each.id).value("status") != "canceled") {
                    m_site.deliver(
                        m_world.change(each, m_world.justNow(), {{"status", "unpaid"}}, sandbox::Fate::Lost));
                    expect(m_site.status(each) == "unpaid", "The site did not apply a new event", history);
                }
            }
            expect(!m_site.grants(history.reader), "Access outlived the new events", history);
        }
    }

    QString summary() const {
        return QString("%1 readers, %2 events, %3 lost; %4 locked out, %5 let in unpaid, %6 repaired, %7 with a resend")
            .arg(readersOnASite)
            .arg(m_histories->events)
            .arg(m_histories->lost.size())
            .arg(m_lockedOut)
            .arg(m_freeRiders)
            .arg(m_differing.size())
            .arg(m_resent);
    }

private:
    static QString textOf(const QJsonObject& answer) { return QJsonDocument(answer).toJson(QJsonDocument::Compact); }

    static QStringList eventsToResend(const QJsonObject& answer) {
        return answer["events_to_resend"].toVariant().toStringList();
    }

    void resend(const History& history, const QStringList& events) {
        const bool wasRight = m_site.grants(history.reader) == m_histories->pays(history);
        const QJsonObject done = m_site.readerdesk(
            m_engineer, QStringList{"resend", "--wait", "10", "--yes", "--reason", "interop"} + events);
        for (const QJsonValue each : done["results"].toArray()) {
            expect(each["result"] == "applied", "A resend that was advised gave " + textOf(each.toObject()), history);
        }
        expect(!wasRight || m_site.grants(history.reader) == m_histories->pays(history), "The resend did harm",
               history);
        ++m_resent;
    }

    void expect(bool holds, const QString& otherwise, const History& history = {}) {
        if (!holds) {
            wrongs << (QStringList{otherwise} + history.steps).join("\n    ");
            qWarning().noquote() << wrongs.last();
        }
    }

    sandbox::World m_world;
    RealSite m_site;
    std::optional<Histories> m_histories;
    QList<History> m_differing;
    QMap<QString, QStringList> m_toResend; ///< By the reader's address
    int m_resent = 0;
    int m_lockedOut = 0;
    int m_freeRiders = 0;
    QString m_engineer;
};

} // namespace

class InteropTest : public QObject {
    Q_OBJECT

private slots:
    void explainsAndRepairsEveryReader_data() {
        QTest::addColumn<QString>("site");
        QTest::addColumn<QString>("apiVersion");
        QTest::addColumn<QByteArray>("profile");
        const QByteArray plans = "[plans]\ndigital = ['price_digital']\npremium = ['price_premium']\n";
        QTest::newRow("better-auth, plans listed") << "better-auth" << sandbox::newApiVersion << plans;
        QTest::newRow("better-auth") << "better-auth" << sandbox::newApiVersion << QByteArray();
        QTest::newRow("supabase-sync") << "supabase-sync" << sandbox::newApiVersion << QByteArray();
        QTest::newRow("supabase-sync, older API") << "supabase-sync" << sandbox::oldApiVersion << QByteArray();
        QTest::newRow("stripe-sync") << "stripe-sync" << sandbox::newApiVersion << QByteArray();
    }

    void explainsAndRepairsEveryReader() {
        QFETCH(QString, site);
        QFETCH(QString, apiVersion);
        QFETCH(QByteArray, profile);
        try {
            Proof proof(site, apiVersion, profile);
            proof.compareTheStandIn();
            proof.recognise();
            proof.explainEveryone();
            proof.audit();
            proof.setUp();
            proof.resendWhereAdvised();
            proof.repairEveryone();
            proof.applyNewEvents();
            qInfo().noquote() << proof.summary();
            QVERIFY2(proof.wrongs.isEmpty(), qPrintable(proof.wrongs.value(0)));
        } catch (const std::exception& error) {
            QFAIL(error.what());
        }
    }
};

READERDESK_TEST(InteropTest)

} // namespace readerdesk::testing

#include "interop_test.moc"
