#include "models/items/json_model.h"
#include "tests/support/runner.h"

#include <QAbstractItemModelTester>
#include <QJsonArray>
#include <QJsonObject>

using readerdesk::items::JsonModel;

class JsonModelTest : public QObject {
    Q_OBJECT

private slots:
    void findsValuesAndNamesTheirPaths() {
        JsonModel model;
        const QAbstractItemModelTester tester(&model);
        const QJsonArray items{QJsonObject{{"price", "price_Digital"}}, QJsonValue(), QJsonArray{3'000'000'000LL}};
        model.setJson(QJsonObject{{"created", 1'772'937'000}, {"data", QJsonObject{{"items", items}}}});

        const QModelIndexList found = model.find("DIGITAL", 10);
        QCOMPARE(found.size(), 1);
        QCOMPARE(model.pathOf(found.first()), "data.items[0].price");
        QCOMPARE(model.textOf(found.first()), "price_Digital");
        QCOMPARE(model.pathOf(model.find("3000000000", 1).value(0)), "data.items[2][0]");
        QCOMPARE(model.find("e", 2).size(), 2);
        QCOMPARE(model.index(0, 1).data().toString(), "1772937000 (2026-03-08T02:30:00Z)");
    }

    void showsAPayloadThatIsNoObject() {
        JsonModel model;
        const QAbstractItemModelTester tester(&model);
        model.setJson("<i>odd</i>");
        QCOMPARE(model.index(0, 1).data().toString(), "<i>odd</i>");
        QVERIFY(!model.index(0, 1).data(Qt::ToolTipRole).toString().contains("<i>"));
        model.setJson(QJsonValue());
        QCOMPARE(model.rowCount(), 0);
    }
};

READERDESK_TEST(JsonModelTest)
#include "json_model_test.moc"
