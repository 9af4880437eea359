#include "models/items/health_table.h"

namespace readerdesk::items {

QList<Column<CheckLine>> healthCheckColumns() {
    return {{.key = "result",
             .title = Tr::tr("Result"),
             .text = [](const CheckLine& line) { return labelOf(line.check.result); },
             .tone = [](const CheckLine& line) { return toneOf(line.check.result); },
             .value = [](const CheckLine& line) { return codeOf(line.check.result); },
             .width = 15},
            {.key = "name",
             .title = Tr::tr("Check"),
             .text = [](const CheckLine& line) { return labelOf(line.check.kind); },
             .value = [](const CheckLine& line) { return codeOf(line.check.kind); },
             .width = 15},
            {.key = "detail", .title = Tr::tr("What was seen"), .text = &CheckLine::text}};
}

} // namespace readerdesk::items
