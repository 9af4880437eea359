#include "models/core/files.h"
#include "tests/support/publisher.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QProcess>

namespace readerdesk::testing {
namespace {

struct Finished {
    int status = 0;
    QString out;
    QString err;

    QJsonValue operator[](const QString& field) const { return QJsonDocument::fromJson(out.toUtf8())[field]; }
};

std::unique_ptr<QProcess> startProgram(Publisher& w, Role role, const QStringList& arguments,
                                       const QString& output = {}) {
    QProcessEnvironment environment;
    environment.insert("HOME", w.folder());
    environment.insert("LC_ALL", "C.UTF-8");
    environment.insert("STRIPE_API_KEY", w.stripeKey());
    environment.insert("READERDESK_CONFIG", w.writeConfig({.login = w.login(role)}));
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environment);
    process->setWorkingDirectory(w.folder());
    process->setStandardOutputFile(output);
    process->start(QCoreApplication::applicationDirPath() + "/../bin/readerdesk", arguments);
    return process;
}

Finished runProgram(Publisher& w, Role role, const QStringList& arguments, const QString& output = {}) {
    const auto process = startProgram(w, role, arguments, output);
    process->waitForFinished(120'000);
    return {process->exitCode(), process->readAllStandardOutput(), process->readAllStandardError()};
}

} // namespace

class ProgramTest : public QObject {
    Q_OBJECT

private slots:
    void helpAndVersionNeedNothing() {
        Publisher w;
        QVERIFY(runProgram(w, Role::None, {"--version", "--config", "absent.toml"}).out.startsWith("readerdesk 0."));
        QVERIFY(runProgram(w, Role::None, {"--help"}).out.contains("timeline QUERY"));
        QVERIFY(runProgram(w, Role::None, {"resend", "-h"}).out.contains("--wait SECONDS"));
    }

    void aDraftIsWrittenOnceAndThenChecked() {
        Publisher w("own-flag");
        for (int reader = 0; reader < 5; ++reader) {
            w.subscribe(w.reader(), day);
        }
        const QString config = w.writeConfig({.after = "[source]\nprofile = 'site.toml'"});
        const QStringList draft = {"source", "--draft", "site.toml", "--json", "--config", config};
        const Finished drafted = runProgram(w, Role::None, draft);
        QCOMPARE(drafted["shape"].toString(), "flag");
        QCOMPARE(drafted["guesses"][3]["column"].toString(), "users.is_pro");
        QCOMPARE(runProgram(w, Role::None, {"source", "--config", config}).status, 0);

        const QString path = drafted["file"].toString();
        const QString edited = store::readProfileFile(path).replace("is_pro", "is_admin");
        writeFile(path, edited.toUtf8());
        const Finished checked = runProgram(w, Role::None, {"source", "--config", config});
        QCOMPARE(checked.status, 4);
        QVERIFY2(checked.out.contains("0 of 5 readers agree with Stripe"), qPrintable(checked.out));
        QCOMPARE(runProgram(w, Role::None, draft).status, 1);
        QCOMPARE(store::readProfileFile(path), edited);
    }

    void wrongUsageIsOneJsonObjectAndStatusTwo() {
        Publisher w;
        for (const QStringList& arguments :
             QList<QStringList>{{},
                                {"wy"},
                                {"why"},
                                {"why", "a@example.test", "--yes"},
                                {"why", "a@example.test", "--nonsense"},
                                {"--config"},
                                {"why", QString(20'001, 'x')},
                                {"resend"},
                                {"resend", "cus_1"},
                                {"resend", "evt_1", "--wait", "soon"},
                                {"resend", "evt_1", "--yes"},
                                {"reconcile", "a@example.test", "--yes", "--reason", " "},
                                {"link", "a@example.test"},
                                {"setup", "now"}}) {
            const Finished finished = runProgram(w, Role::None, QStringList{"--json"} + arguments);
            QVERIFY2(finished.status == 2 && finished["error"]["message"].isString(),
                     qPrintable(arguments.join(' ') + finished.out));
        }
    }

    void whyAnswersInWordsAndInJson() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Lost);
        const Finished words = runProgram(w, Role::None, {"why", "Reader", '<' + lapse.reader.email + '>'});
        QVERIFY2(words.status == 0 && words.out.contains("readerdesk resend " + lapse.event.id),
                 qPrintable(words.out + words.err));
        const Finished json = runProgram(w, Role::None, {"why", lapse.reader.email, "--json"});
        QCOMPARE(json["cause"], "event_missing");
        QCOMPARE(json["should_have_access"], true);
        QCOMPARE(json["reader"]["id"], lapse.reader.id);
    }

    void theTimelineTellsEachCauseBeforeItsEffect() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Raise);
        const Finished resent = runProgram(
            w, Role::Engineer, {"resend", lapse.event.id + ',', "--wait=0", "--yes", "--reason", "--why", "--json"});
        QCOMPARE(resent.status, 4);
        QCOMPARE(runProgram(w, Role::Support, {"--reason", "link", "reconcile", lapse.reader.email, "--yes"}).status,
                 0);
        QStringList kinds;
        for (const QJsonValue entry :
             runProgram(w, Role::Support, {"timeline", lapse.reader.email, "--json"})["entries"].toArray()) {
            kinds.append(entry["kind"].toString());
        }
        QCOMPARE(kinds.mid(kinds.size() - 3), (QStringList{"action", "reconciliation", "entitlement_change"}));
    }

    void lostOutputIsAnErrorAndWhatWasDoneIsStillTold() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Lost);
        const Finished asked = runProgram(w, Role::None, {"why", lapse.reader.email, "--json"}, "/dev/full");
        QCOMPARE(asked.status, 1);
        QVERIFY2(asked.err.contains("standard output: No space left"), qPrintable(asked.err));
        const Finished acted =
            runProgram(w, Role::Engineer, {"reconcile", "--all", "--yes", "--reason", "night"}, "/dev/full");
        QCOMPARE(acted.status, 4);
        QVERIFY2(acted.err.contains("Checked 1") && acted.err.contains("standard output"), qPrintable(acted.err));
    }

    void anExportThatWouldLoseAFileIsRefusedBeforeAnyWork() {
        Publisher w;
        w.lapsed(Fate::Raise);
        const QString config = w.folder() + "/settings";
        QVERIFY(QFile::copy(w.writeConfig(), config) && QFile::link("a.csv", w.folder() + "/link.csv"));
        const qsizetype requests = w.stripe().requests().size();
        for (const QString line :
             {"reconcile --all --export ./settings", "audit --export a.csv --export-no-effect link.csv",
              "health --export .local/share/readerdesk/readerdesk.log", "parked --export="}) {
            const Finished finished = runProgram(w, Role::None, line.split(' ') + QStringList{"--config", config});
            QVERIFY2(finished.status == 2, qPrintable(line + finished.err));
        }
        QCOMPARE(runProgram(w, Role::None, {"parked", "--export", "out.csv"}, w.folder() + "/out.csv").status, 2);
        QCOMPARE(w.stripe().requests().size(), requests);
    }

    void whatItWritesIsItsOwnersAlone() {
        Publisher w;
        w.lapsed(Fate::Raise);
        QCOMPARE(runProgram(w, Role::None, {"parked", "--export", "parked.csv"}).status, 4);
        for (const char* name :
             {"/parked.csv", "/.local/share/readerdesk", "/.local/share/readerdesk/readerdesk.log"}) {
            const QFileInfo file(w.folder() + name);
            QVERIFY2(file.exists() && !file.permission(QFile::ReadGroup) && !file.permission(QFile::ReadOther), name);
        }
    }

    void aPayloadCannotCommandTheTerminal() {
        Publisher w;
        w.billing().setFailure("Odd: \x1b[2J\x1b]0;title\x07");
        const Finished finished = runProgram(w, Role::None, {"why", w.lapsed(Fate::Raise).reader.email});
        QVERIFY(finished.out.contains("[2J") && !finished.out.contains('\x1b') && !finished.out.contains('\x07'));
    }

    void aKilledResendLeavesItsIntent() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Lost);
        w.stripe().inject({.kind = Fault::Hang, .path = "/v1/events/" + lapse.event.id + "/retry"});
        const auto process = startProgram(w, Role::Engineer, {"resend", lapse.event.id, "--yes", "--reason", "ticket"});
        QTRY_VERIFY_WITH_TIMEOUT(!w.stripe().resent().isEmpty(), 60'000);
        process->kill();
        process->waitForFinished();
        QCOMPARE(w.db().column("select result from readerdesk.activity"), QStringList{"outcome_unknown"});
    }

    void theLogHoldsNoAddressOrKey() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Lost);
        w.stripe().fail("/v1/", 400);
        runProgram(w, Role::None, {"why", lapse.reader.email});
        runProgram(w, Role::None, {"why", "stranger@example.test"});
        QByteArray logged;
        for (QDirIterator logs(w.folder(), {"*.log"}, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             logs.hasNext();) {
            QFile log(logs.next());
            QVERIFY(log.open(QIODevice::ReadOnly));
            logged += log.readAll();
        }
        QVERIFY(logged.contains("gave 400"));
        QVERIFY(!logged.contains("example.test") && !logged.contains(w.stripeKey().toUtf8()));
    }
};

READERDESK_TEST(ProgramTest)

} // namespace readerdesk::testing

#include "program_test.moc"
