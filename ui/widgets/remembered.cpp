#include "ui/widgets/remembered.h"

#include <QEvent>
#include <QHeaderView>
#include <QSettings>
#include <QSplitter>

namespace readerdesk::ui {
namespace {

/// Saves a widget's state whenever it goes out of view, which it also does before its window closes.
class StateSaver : public QObject {
public:
    StateSaver(QWidget* widget, QString key, std::function<QByteArray()> state)
        : QObject(widget), m_key(std::move(key)), m_state(std::move(state)) {
        widget->installEventFilter(this);
    }

    QByteArray saved() const { return QSettings().value(m_key).toByteArray(); }

    bool eventFilter(QObject* watched, QEvent* event) override {
        // A widget that is being destroyed is hidden too, when only its QWidget part is left.
        if (event->type() == QEvent::Hide && watched->metaObject() == m_kind) {
            QSettings().setValue(m_key, m_state());
        }
        return false;
    }

private:
    QString m_key;
    std::function<QByteArray()> m_state;
    const QMetaObject* m_kind = parent()->metaObject();
};

} // namespace

void rememberGeometry(QWidget* window, const QString& key) {
    const auto* saver = new StateSaver(window, "geometry/" + key, [window] { return window->saveGeometry(); });
    window->restoreGeometry(saver->saved());
}

void rememberSplitter(QSplitter* splitter, const QString& key) {
    const auto* saver = new StateSaver(splitter, "splitters/" + key, [splitter] { return splitter->saveState(); });
    splitter->restoreState(saver->saved());
}

void rememberColumns(QHeaderView* header, const QString& key) {
    // With the count in the key, a version that has other columns starts afresh.
    const auto* saver = new StateSaver(header, QString("columns/%1-%2").arg(key).arg(header->count()),
                                       [header] { return header->saveState(); });
    header->restoreState(saver->saved());
}

} // namespace readerdesk::ui
