#include "ui/reader/link_button.h"

#include "models/domain/stripe/dashboard.h"
#include "ui/widgets/labels.h"

#include <QDesktopServices>
#include <QKeyEvent>
#include <QPainter>

namespace readerdesk::ui {
namespace {

constexpr int linkPadding = 3;

} // namespace

LinkButton::LinkButton(const QString& objectName, const QString& text, const std::function<void()>& onClick) {
    named(this, objectName, text);
    setText(withoutMnemonics(text));
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    connect(this, &QAbstractButton::clicked, this, onClick);
}

QSize LinkButton::sizeHint() const {
    return fontMetrics().size(Qt::TextShowMnemonic, text()) + QSize(2 * linkPadding + 2, 4);
}

QSize LinkButton::minimumSizeHint() const {
    return sizeHint().boundedTo({fontMetrics().averageCharWidth() * 8, sizeHint().height()});
}

void LinkButton::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().link().color());
    if (hasFocus()) {
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    }
    QFont shown = font();
    shown.setUnderline(underMouse());
    painter.setFont(shown);
    const QRect room = rect().adjusted(linkPadding, 0, -linkPadding, 0);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextShowMnemonic,
                     fontMetrics().elidedText(text(), Qt::ElideRight, room.width(), Qt::TextShowMnemonic));
}

void LinkButton::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

void openAtStripe(const QString& stripeId, const Dashboard& dashboard) {
    QDesktopServices::openUrl(QUrl(dashboardLink(stripeId, dashboard)));
}

LinkButton* stripeLink(const QString& text, const QString& stripeId, const Dashboard& dashboard) {
    auto* link =
        new LinkButton("stripeLink", text + " ↗", [stripeId, dashboard] { openAtStripe(stripeId, dashboard); });
    setPlainToolTip(link, dashboardLink(stripeId, dashboard));
    return link;
}

} // namespace readerdesk::ui
