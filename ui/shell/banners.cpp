#include "ui/shell/banners.h"

#include "ui/widgets/theme.h"

#include <QBoxLayout>

namespace readerdesk::ui {

Banners::Banners(Workspace& workspace, QWidget* parent) : QWidget(parent) {
    (new QVBoxLayout(this))->setContentsMargins(pageMargin, partSpacing, pageMargin, 0);
    hide();
    connect(&workspace, &Workspace::bannerChanged, this, &Banners::set);
    connect(&workspace, &Workspace::environmentChanged, this, [this] {
        for (const QString& id : m_notices.keys()) {
            set(id, {});
        }
    });
}

void Banners::set(const QString& id, const Banner& banner) {
    if (banner.text.isEmpty() && !m_notices.contains(id)) {
        return;
    }
    // A notice is emptied and never deleted, since it is often its own button that takes it away.
    Notice*& notice = m_notices[id];
    if (notice == nullptr) {
        notice = new Notice(this);
        notice->setObjectName(id + "Banner");
        layout()->addWidget(notice);
    }
    notice->set(banner.tone, banner.text, banner.button);
    disconnect(notice, &Notice::clicked, this, nullptr);
    if (banner.onClick) {
        connect(notice, &Notice::clicked, this, banner.onClick);
    }
    setHidden(std::ranges::all_of(m_notices, [](const Notice* each) { return each->text().isEmpty(); }));
}

} // namespace readerdesk::ui
