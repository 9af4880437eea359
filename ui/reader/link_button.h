#pragma once

#include "models/domain/stripe/dashboard.h"

#include <QAbstractButton>

namespace readerdesk::ui {

/// A button that looks like a link. Its text is shown as it is, and shortened where there is no room.
class LinkButton : public QAbstractButton {
    Q_OBJECT

public:
    LinkButton(const QString& objectName, const QString& text, const std::function<void()>& onClick);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
};

/// Opens an id's page in Stripe's dashboard.
void openAtStripe(const QString& stripeId, const Dashboard& dashboard);
LinkButton* stripeLink(const QString& text, const QString& stripeId, const Dashboard& dashboard);

} // namespace readerdesk::ui
