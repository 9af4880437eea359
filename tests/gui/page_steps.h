#pragma once

#include "tests/gui/console.h"
#include "ui/widgets/table_view.h"

#include <QAbstractItemModelTester>

namespace readerdesk::testing {

/// The table's model, from now on under QAbstractItemModelTester.
inline QAbstractItemModel* testedModel(const Console& console, const QString& table) {
    QAbstractItemModel* model = console.find<ui::TableView>(table)->model();
    (new QAbstractItemModelTester(model, model))->setUseFetchMore(false);
    return model;
}

/// Gives the action in view a reason, and confirms it.
inline void confirm(const Console& console) {
    console.type("reason", "incident 77");
    console.click("confirm");
}

} // namespace readerdesk::testing
