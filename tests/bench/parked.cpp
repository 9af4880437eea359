#include "tests/bench/crowd.h"
#include "tests/bench/filler.h"
#include "tests/bench/measuring.h"

#include <QFile>

namespace readerdesk::testing {

void benchParked(int rows) {
    Publisher w;
    compressQuickly(w);
    stage("Loading " + countText(rows) + " rows", [&] {
        Filler(w).addRows(rows, true);
        w.setUp(true);
    });
    QFile exported(w.folder() + "/parked.csv");
    const ProgramRun run = measureCommand(w, {"parked", "--json", "--export", exported.fileName()});
    qint64 ids = 0;
    for (const QJsonValue group : run.answer["groups"].toArray()) {
        ids += group["event_ids"].toArray().size();
    }
    insist(run.answer["total"].toInt() == rows && ids == rows, "`parked` did not count and list every row.");
    insist(exported.open(QIODevice::ReadOnly), "`parked` wrote no export.");
    qint64 lines = 0;
    while (!exported.readLine().isEmpty()) {
        ++lines;
    }
    insist(lines == rows + 1, "The export is not whole.");
    printRow(QString("`parked --json --export`, %1 rows").arg(countText(rows)), QString("%1 MB").arg(run.megabytes), {},
             "in " + timeText(run.milliseconds), "under 300 MB", run.megabytes < 300);
}

} // namespace readerdesk::testing
