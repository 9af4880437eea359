#pragma once

#include "ui/desk/reply_dialog.h"
#include "ui/reader/reader_check.h"
#include "ui/widgets/page.h"

class QShortcut;
class QStackedWidget;

namespace readerdesk::ui {

class ReaderView;
class Sheet;
class SheetView;
class StatePane;
class StrangerView;

/// The home page. It looks a reader up in the database, shows that, and then asks Stripe.
class ReaderPage : public Page {
    Q_OBJECT

public:
    explicit ReaderPage(Workspace& workspace);

    void refresh() override;
    /// Takes whatever was typed into the search box. Nothing shows the welcome.
    void open(const QString& query) override;
    QString subject() const override { return m_query; }
    bool startsOnButton() const override { return true; }

protected:
    void becameOutOfDate() override;
    void showEvent(QShowEvent* event) override;

private:
    void reply();
    void lookUp();
    void makeView();
    void showReport(const Report& report, bool checking);
    void showFailure(const Failure& failure);
    void showStranger(const Failure& absence);
    void showSheet(Sheet* sheet);
    void bringForward(QWidget* widget);

    QString m_query; ///< The reader's id, once they are found
    bool m_isNewSearch = false;
    QStackedWidget* m_stack;
    SheetView* m_sheets;
    QWidget* m_sheetFrame = new QWidget;
    ReaderView* m_view = nullptr; ///< Made when first needed, so that the window starts sooner
    StrangerView* m_stranger = nullptr;
    StatePane* m_pane;
    QShortcut* m_replyShortcut = nullptr;
    std::optional<ReplyTopic> m_replyTopic; ///< Of what is in view, once that is checked
    Job m_job;
    ReaderCheck m_check{workspace()};
};

} // namespace readerdesk::ui
