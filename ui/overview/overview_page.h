#pragma once

#include "models/wording/overview/figure.h"
#include "ui/widgets/page.h"

class QGridLayout;

namespace readerdesk::ui {

class Card;
class FigureTile;
class RepairsPlot;

/// An engineer's first page: whether anything is wrong. It asks Stripe only when it is opened or refreshed.
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(Workspace& workspace);

    void refresh() override;

protected:
    void becameOutOfDate() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void read(Job& job, QList<Figure> (*figures)(workflows::Context&));
    void readRepairs();
    void present();

    QMap<FigureKind, FigureTile*> m_tiles;
    QGridLayout* m_grid;
    int m_columns = 0;
    Card* m_plotCard;
    RepairsPlot* m_plot;
    Job m_ledgerJob;
    Job m_siteJob;
    Job m_stripeJob;
    Job m_plotJob;
};

} // namespace readerdesk::ui
