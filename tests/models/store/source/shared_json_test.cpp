#include "models/store/source/shared_json.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {
class SharedJsonTest : public QObject {
    Q_OBJECT

private slots:
    void sharingNeverChangesAValue() {
        Publisher w;
        const auto lapse = w.lapsed(Fate::Normal);
        const QList<QJsonValue> values = {lapse.event.payload,
                                          lapse.subscription.created.payload,
                                          w.lapsed(Fate::Normal).event.payload,
                                          w.invoice(lapse.subscription, hour).payload,
                                          QJsonArray{1, QJsonArray{2}},
                                          QJsonArray{QJsonObject()},
                                          QJsonObject{{"data", QJsonArray{1}}},
                                          QJsonValue()};
        for (const QJsonValue& value : values) {
            for (const QJsonValue& model : values) {
                QCOMPARE(store::sharingWith(value, model), value);
            }
        }
    }
};

READERDESK_TEST(SharedJsonTest)

} // namespace readerdesk::testing

#include "shared_json_test.moc"
