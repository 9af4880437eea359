#include "models/workflows/repair/reconcile_selection.h"
#include "tests/support/publisher.h"

namespace readerdesk::testing {
class SelectionTest : public QObject {
    Q_OBJECT

private slots:
    void aBatchNeverRevivesWhatStaffCanceled() {
        Publisher w;
        const auto banned = w.lapsed(Fate::Raise);
        w.db().run("update subscriptions set status = 'canceled'");
        const auto lapsed = w.lapsed(Fate::Raise);
        workflows::Context& engineer = w.as(Role::Engineer);
        const workflows::Selection selection =
            workflows::previewSelection(engineer, {banned.reader.id, lapsed.reader.id});
        const QList<workflows::SelectedReader> done = workflows::applySelection(engineer, selection.readers, approved);
        QCOMPARE(outline(done.first().reconciliation->comparison), "held:needs_decision");
        QCOMPARE(w.stored(banned.subscription)->status, "canceled");
        QCOMPARE(w.why(lapsed.reader), "healthy/none");
        QCOMPARE(
            outline(
                workflows::previewSelection(engineer, {banned.reader.id}).readers.first().reconciliation->comparison),
            "grant");
    }
};

READERDESK_TEST(SelectionTest)

} // namespace readerdesk::testing

#include "selection_test.moc"
