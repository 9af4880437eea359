#include "models/wording/pipeline/audit_text.h"
#include "models/wording/pipeline/health_check_text.h"
#include "models/wording/pipeline/health_text.h"
#include "models/wording/pipeline/parked_text.h"
#include "tests/support/runner.h"

#include <QRegularExpression>

namespace readerdesk::testing {

class SightTextTest : public QObject {
    Q_OBJECT

    /// All that health says in each of its states, and all of an audit's and the queue's sentences.
    static QString everythingSaidOf(const Vocabulary& site) {
        QStringList said;
        for (const HourOfEvents& hour : QList<HourOfEvents>{
                 {}, {.unlogged = 5}, {.missing = 5}, {.unlogged = 5, .compared = 5, .lackingEffect = 5}}) {
            for (const int status : {0, 200, 403, 503}) {
                const Health health = assessHealth({.endpoint = Endpoint{.enabled = true, .enabledEvents = {"*"}},
                                                    .probe = Probe{status},
                                                    .lastHour = hour,
                                                    .counts = {.actedOn = hour.compared, .noEffect = hour.compared},
                                                    .runs = RunCover(),
                                                    .site = site});
                const HealthText text = describeHealth(health, Zone::Utc);
                said << text.title << text.evidence << text.inference << text.steps;
                for (const CheckLine& line : checkLines(health, Zone::Utc)) {
                    said << line.text;
                }
            }
        }
        const Audit audit{.site = site, .ledgerHidden = true};
        said << auditSightText(audit) << auditWarnings(audit, {}, Zone::Utc) << parkedSummary({.site = site});
        for (const ParkedStep step : {ParkedStep::Resend, ParkedStep::Reconcile, ParkedStep::Review}) {
            said << parkedAdviceText({.outcome = Outcome::Failed, .nextStep = step}, site);
        }
        return said.join('\n');
    }

private slots:
    void noSentenceNamesWhatTheSiteLacks() {
        for (const EventLog log : valuesOf<EventLog>()) {
            for (const OnFailure onFailure : valuesOf<OnFailure>()) {
                const QString said = everythingSaidOf(
                    {.traits = {.log = log, .onFailure = onFailure, .unsignedAnswers = {403}, .noSecretAnswer = 503}});
                const QRegularExpression lacking(log == EventLog::All
                                                     ? R"(outbox|\bplan|STRIPE_|\b400\b|%\d)"
                                                     : R"(outbox|\bplan|STRIPE_|\b400\b|%\d|for a ping|ping would)");
                QCOMPARE(lacking.match(said).captured(), QString());
                QCOMPARE(said.contains("Parked."), log != EventLog::None);
            }
        }
    }

    void adviceIsInTheSitesOwnWords() {
        const SiteWords words{.secretSetting = "HOOK_SECRET",
                              .secretAdvice = "List both.",
                              .refusalLog = "“bad signature”",
                              .whereToLook = "See failed_jobs."};
        const QString said =
            everythingSaidOf({.traits = {.unsignedAnswers = {403}, .noSecretAnswer = 503}, .words = words});
        for (const QString& word : {words.secretSetting, words.secretAdvice, words.refusalLog, words.whereToLook}) {
            QVERIFY2(said.contains(word), qPrintable(word));
        }
    }

    void aLogThatIsHiddenIsNotSaidToBeAbsent() {
        const QString said = everythingSaidOf({.unreadable = {"webhooks"}});
        QVERIFY(said.contains("This login may not read"));
        QVERIFY(!said.contains("keeps no record"));
    }
};

READERDESK_TEST(SightTextTest)

} // namespace readerdesk::testing

#include "sight_text_test.moc"
