#include "app/sandbox/stripe/objects.h"
#include "models/workflows/repair/resend.h"
#include "models/workflows/runs/reconcile_many.h"
#include "tests/models/workflows/repair/life.h"
#include "tests/models/workflows/repair/site_tables.h"
#include "tests/support/runner.h"
#include "tests/support/thrown.h"

#include <deque>
#include <mutex>

// `./dev soak` sets READERDESK_HISTORIES and READERDESK_SEED. A failure names its world's seed, which replays it.
namespace readerdesk::testing {
namespace {

constexpr int livesInAWorld = 100;
constexpr Brakes noBrakes{livesInAWorld * 9, livesInAWorld * 9};

/// The site's own witness of every write that one of our logins makes.
constexpr auto witnessSql = R"(
    create table our_writes (subscription_id text);
    create function note_write() returns trigger language plpgsql security definer as $$
    begin
        insert into public.our_writes select new."%2" where session_user <> 'postgres';
        return null;
    end $$;
    create trigger note_write after insert or update on %1 for each row execute function note_write())";

/// The seeds go round the sites.
QString siteOfSeed(quint32 seed) {
    const QStringList sites = sandbox::Site::builtIn();
    return sites[seed % sites.size()];
}

struct Totals {
    qint64 lives = 0, interruptions = 0, faults = 0, resends = 0, gained = 0, lost = 0;
};

/// A world of random lives, on which we act while they go on.
class Trial {
public:
    Trial(quint32 seed, int lives, Totals& totals)
        : m_random(seed), m_interruptions(seed), m_totals(&totals), m_world(siteOfSeed(seed)) {
        m_world.configure = [](Configuration& settings) { settings.stripe.requestsPerSecond = 100'000; };
        m_world.setUp(true);
        m_engineer = &m_world.as(Role::Engineer);
        m_support = &m_world.as(Role::Support);
        const SiteTables& tables = tablesOf(m_world.site().name);
        m_world.db().run(QString(witnessSql).arg(tables.table, tables.stripeId));
        // Every fourth round has the newer shape wherever the site stores anything under it.
        if (seed / sandbox::Site::builtIn().size() % 4 == 1 && m_world.site().name != u"dj-stripe-2.8") {
            m_world.stripe().setApiVersion(sandbox::newApiVersion);
        }
        workflows::Context& linker = m_world.as(Role::Engineer);
        for (int count = 0; count < lives; ++count) {
            Life& life = m_lives.emplace_back(m_world, m_random, linker);
            m_readerIds << life.reader().id;
            sandbox::Ago ago = m_random.bounded(12, 40) * day + hour;
            for (int steps = 1 + m_random.bounded(2) + m_random.bounded(3); steps > 0; --steps) {
                life.step(ago);
                ago = std::max<sandbox::Ago>(hour, ago - m_random.bounded(4) * 5 * day);
            }
        }
        m_world.db().run("analyze");
        m_totals->lives += lives;
    }

    /// Gives what went wrong.
    QStringList play() {
        m_world.stripe().onRequest([this](const sandbox::HttpRequest& request) { interrupt(request); });
        for (Life& life : m_lives) {
            actOn(life);
        }
        watch("a run", [this] { run(m_random.bounded(2) == 0 ? RunScope::Recent : RunScope::All); });
        m_world.stripe().onRequest([](const sandbox::HttpRequest& /*request*/) {});
        watch("a quiet run", [this] { expect(!run(RunScope::All).failure, "A quiet run failed."); }, false);
        expect(run(RunScope::All).changes.isEmpty(), "A second run changed something.");
        const QString inOrder = " order by 1";
        expect(m_world.db().column("select subscription_id from our_writes" + inOrder) ==
                   m_world.db().column("select subscription_id from readerdesk.entitlement_changes" + inOrder),
               "The ledger differs from what was written.");
        return m_wrongs;
    }

private:
    /// Of one life, during one action.
    struct Standing {
        bool hadAccess = false; ///< When it was last looked at
        bool alwaysEntitled = false;
        bool everEntitled = false;
        bool interrupted = false;
        bool gained = false; ///< By our doing
        bool lost = false;
    };

    void actOn(const Life& life) {
        const int roll = m_random.bounded(32);
        const QString id = life.reader().id;
        if (roll < 2) {
            workflows::Context& login = roll == 0 ? *m_support : *m_engineer;
            watch("a reconciliation", [&] { workflows::reconcileReader(login, id, approved); });
        } else if (QStringList lost = life.lostEventIds(); roll < 6 && !lost.isEmpty()) {
            if (roll == 2) {
                lost = {lost[m_random.bounded(lost.size())]};
            }
            watch("a resend",
                  [&] { workflows::resend(*m_engineer, workflows::previewResend(*m_engineer, lost), approved, 1s); });
        }
    }

    workflows::RunReport run(RunScope scope) { return workflows::applyRun(*m_engineer, {scope, noBrakes}, approved); }

    /// Runs one action of ours, with a fault now and then, and judges all that it did to anyone's access.
    void watch(const QString& name, const std::function<void()>& action, bool faulty = true) {
        const QStringList withAccess = m_world.granted(m_readerIds);
        for (const Life& life : m_lives) {
            m_standings[life.reader().id] = {withAccess.contains(life.reader().id)};
        }
        if (faulty && m_random.bounded(4) == 0) {
            injectFault();
        }
        failureOf(action);
        m_world.stripe().clearFaults();
        m_world.stripe().waitForDeliveries();
        m_world.stripe().clearRequests();

        const std::scoped_lock lock(m_stepping);
        const QStringList afterwards = m_world.granted(m_readerIds);
        for (const Life& life : m_lives) {
            Standing& standing = m_standings[life.reader().id];
            noteAccess(standing, afterwards.contains(life.reader().id));
            if (standing.gained || standing.lost) {
                judge(life, standing, name);
            }
        }
        m_totals->resends += name == u"a resend" ? 1 : 0;
    }

    void judge(const Life& life, Standing standing, const QString& action) {
        if (!standing.interrupted) {
            standing.alwaysEntitled = standing.everEntitled = life.isEntitled();
        }
        const QString story = QString(" by %1:\n%2").arg(action, life.steps().join('\n'));
        expect(!standing.lost || !standing.alwaysEntitled, "A payer was locked out" + story);
        expect(!standing.gained || standing.everEntitled, "Someone who does not pay was let in" + story);
        m_totals->gained += standing.gained ? 1 : 0;
        m_totals->lost += standing.lost ? 1 : 0;
    }

    void injectFault() {
        const QStringList paths = {"/v1/subscriptions", "/v1/subscriptions/search", "/v1/customers", "/v1/events"};
        m_world.stripe().inject({.path = paths[m_random.bounded(paths.size())],
                                 .status = m_random.bounded(4) == 0 ? 403 : 500,
                                 .times = 1 + m_random.bounded(3),
                                 .after = m_random.bounded(4),
                                 .shouldRetry = false});
        ++m_totals->faults;
    }

    /// Between Stripe's answer and our use of it, the reader whom it concerns may do one more thing. Or anyone may.
    void interrupt(const sandbox::HttpRequest& request) {
        const std::scoped_lock lock(m_stepping);
        // A resend's delivery is under way by now, and a step beside it could not be told from it.
        if (request.path.endsWith(u"/retry") || m_interruptions.bounded(8) != 0) {
            return;
        }
        const auto concerned = std::ranges::find_if(m_lives, [&](const Life& each) {
            return each.customers().contains(request.parameter("customer")) ||
                   each.reader().email == request.parameter("email");
        });
        Life& life = concerned != m_lives.end() ? *concerned : m_lives[m_interruptions.bounded(int(m_lives.size()))];
        Standing& standing = m_standings[life.reader().id];
        if (std::exchange(standing.interrupted, true)) {
            return;
        }
        noteAccess(standing, m_world.grants(life.reader()));
        const bool wasEntitled = life.isEntitled();
        life.step(m_world.justNow());
        standing.hadAccess = m_world.grants(life.reader());
        standing.alwaysEntitled = wasEntitled && life.isEntitled();
        standing.everEntitled = wasEntitled || life.isEntitled();
        ++m_totals->interruptions;
    }

    static void noteAccess(Standing& standing, bool hasAccess) {
        standing.gained |= hasAccess && !standing.hadAccess;
        standing.lost |= !hasAccess && standing.hadAccess;
        standing.hadAccess = hasAccess;
    }

    void expect(bool holds, const QString& otherwise) {
        if (!holds) {
            m_wrongs.append(otherwise);
        }
    }

    QRandomGenerator m_random;
    QRandomGenerator m_interruptions;
    Totals* m_totals;
    std::mutex m_stepping;
    std::deque<Life> m_lives;
    QStringList m_readerIds;
    QHash<QString, Standing> m_standings;
    QStringList m_wrongs;
    workflows::Context* m_engineer = nullptr;
    workflows::Context* m_support = nullptr;
    Publisher m_world; // Last, because its hook uses all the rest.
};

} // namespace

class InterleavingTest : public QObject {
    Q_OBJECT

private slots:
    void whateverHappensMeanwhileWeHarmNobody() {
        const int wanted = qEnvironmentVariableIntValue("READERDESK_HISTORIES");
        // The ordinary run has ten small worlds: one of each site, and billing again under the newer shape.
        const int lives = wanted > 0 ? livesInAWorld : livesInAWorld / 2;
        Totals totals;
        int wrongs = 0;
        for (int seed = qEnvironmentVariableIntValue("READERDESK_SEED");
             totals.lives < (wanted > 0 ? wanted : 10 * lives); ++seed) {
            for (const QString& wrong : Trial(seed, lives, totals).play()) {
                qWarning().noquote() << QString("Seed %1, on %2: %3").arg(seed).arg(siteOfSeed(seed), wrong);
                ++wrongs;
            }
        }
        QCOMPARE(wrongs, 0);
        qInfo(
            "%lld histories, %lld steps during an action, %lld faults, %lld resends; we let in %lld and shut out %lld",
            totals.lives, totals.interruptions, totals.faults, totals.resends, totals.gained, totals.lost);
        QVERIFY(totals.interruptions > 0 && totals.faults > 0 && totals.resends > 0);
        QVERIFY(totals.gained > 0 && totals.lost > 0);
    }
};

READERDESK_TEST(InterleavingTest)

} // namespace readerdesk::testing

#include "interleaving_test.moc"
