#include "models/domain/reader/offers.h"
#include "models/wording/reader/offer_text.h"
#include "tests/support/runner.h"
#include "tests/support/story.h"

using namespace readerdesk;
using testing::Story;

class OffersTest : public QObject {
    Q_OBJECT

    static Installation as(Role role) { return {.role = role, .schema = SchemaState::Current}; }

    static QStringList labels(const Verdict& verdict, const Installation& installation) {
        QStringList texts;
        for (const Offer& offer : offersFor(verdict, installation)) {
            const QString label = offerText(offer.step, verdict);
            texts << (offer.allowed ? label : '(' + label + ')');
        }
        return texts;
    }

private slots:
    void eachLoginGetsWhatItCanDo() {
        Story story;
        story.apply(Story::creation());
        story.verify({Story::subscription(30)}, {Story::renewal()});
        const Verdict verdict = story.verdict();
        QCOMPARE(labels(verdict, as(Role::Engineer)), (QStringList{"Resend the event…", "Restore access…"}));
        QCOMPARE(labels(verdict, as(Role::Support)), QStringList{"Restore access…"});
        QCOMPARE(labels(verdict, {}), (QStringList{"Escalate…", "(Restore access…)"}));
        QVERIFY(!adviceForLogin(verdict, offersFor(verdict, as(Role::Support))).value().contains("resend"));
    }

    void supportEscalatesARevocation() {
        Story story;
        story.apply(Story::creation());
        story.apply(Story::renewal());
        story.verify({Story::subscription(30, {{"status", "canceled"}})});
        QCOMPARE(labels(story.verdict(), as(Role::Support)), QStringList{"Escalate…"});
        QCOMPARE(labels(story.verdict(), as(Role::Engineer)), QStringList{"Reconcile…"});
    }

    void theFirstButtonIsNeverDead() {
        for (int step = 1; step <= static_cast<int>(NextStep::Retry); ++step) {
            for (const Installation& installation :
                 {Installation{}, as(Role::None), as(Role::Support), as(Role::Engineer)}) {
                for (const bool mendable : {false, true}) {
                    const QList<Offer> offers =
                        offersFor({.nextStep = static_cast<NextStep>(step), .supportCanMend = mendable}, installation);
                    QVERIFY(!offers.isEmpty() && offers.first().allowed);
                }
            }
        }
    }
};

READERDESK_TEST(OffersTest)
#include "offer_text_test.moc"
