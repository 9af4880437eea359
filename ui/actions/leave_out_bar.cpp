#include "ui/actions/leave_out_bar.h"

#include "models/wording/phrases.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPushButton>

namespace readerdesk::ui {

LeaveOutBar::LeaveOutBar(std::function<QStringList()> selectedKeys, QWidget* parent)
    : QWidget(parent),
      m_restorationsOnly(named(new QCheckBox(tr("Restorations &only")), "restorationsOnly", tr("Restorations only"))) {
    setPlainToolTip(m_restorationsOnly, tr("Leaves out all that does not give a reader access back"));
    QPushButton* leaveOut = button("leaveOut", tr("&Leave selected out"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_restorationsOnly);
    row->addStretch(1);
    row->addWidget(m_count);
    for (QPushButton* each : {m_putBack, leaveOut}) {
        each->setAutoDefault(false);
        row->addWidget(each);
    }

    connect(m_restorationsOnly, &QCheckBox::clicked, this, &LeaveOutBar::choiceChanged);
    connect(leaveOut, &QPushButton::clicked, this, [this, selected = std::move(selectedKeys)] {
        const QStringList keys = selected();
        m_keys.unite({keys.cbegin(), keys.cend()});
        emit choiceChanged();
    });
    connect(m_putBack, &QPushButton::clicked, this, [this] {
        m_keys.clear();
        m_restorationsOnly->setChecked(false);
        emit choiceChanged();
    });
}

bool LeaveOutBar::restorationsOnly() const {
    return m_restorationsOnly->isChecked();
}

void LeaveOutBar::showCount(qsizetype leftOut) {
    m_count->setText(leftOut > 0 ? tr("%1 left out").arg(numberText(leftOut)) : QString());
    m_putBack->setEnabled(leftOut > 0);
}

} // namespace readerdesk::ui
