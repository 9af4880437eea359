#include "ui/shell/search_box.h"

#include "models/domain/reader/query.h"
#include "models/workflows/reader/look_up.h"
#include "ui/shell/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

namespace readerdesk::ui {
namespace {

bool couldBeSuggestedFor(const QString& fragment) {
    constexpr qsizetype shortest = 3;
    constexpr qsizetype longest = 100;
    const auto isExact = [](const Query& each) { return each.isStripeId() || each.kind == Query::Kind::Number; };
    return fragment.size() >= shortest && fragment.size() <= longest &&
           std::ranges::none_of(queriesIn(fragment), isExact);
}

} // namespace

SearchBox::SearchBox(Workspace& workspace, QWidget* parent)
    : QLineEdit(parent), m_workspace(&workspace), m_choices(new QStringListModel(this)) {
    named(this, "search", tr("Find a reader"));
    setPlaceholderText(tr("Email, name, receipt number or a whole ticket (%1)")
                           .arg(QKeySequence(Qt::CTRL | Qt::Key_K).toString(QKeySequence::NativeText)));
    addAction(searchIcon(), LeadingPosition)->setText(tr("Find"));
    setClearButtonEnabled(true);
    setMinimumSize(fontMetrics().averageCharWidth() * 18, fontMetrics().height() + 16);

    m_pause.setSingleShot(true);
    m_pause.setInterval(200ms);
    connect(&m_pause, &QTimer::timeout, this, &SearchBox::findMatches);
    connect(actions().first(), &QAction::triggered, this, &SearchBox::submit);
    connect(this, &QLineEdit::textEdited, this, &SearchBox::suggest);
    connect(&workspace, &Workspace::environmentChanged, this, &SearchBox::stopSuggesting);
    // An address left here would seem to name the reader whom another page has just opened.
    connect(&workspace, &Workspace::pageRequested, this, [this](const QString& name, const QString& argument) {
        if (name == u"reader" && !argument.isEmpty() && argument != text().trimmed()) {
            clear();
        }
    });
}

void SearchBox::begin() {
    setFocus(Qt::ShortcutFocusReason);
    selectAll();
    offer(m_workspace->recentReaders());
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
    const bool offering = m_completer != nullptr && m_completer->popup()->isVisible();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const QModelIndex picked = offering ? m_completer->popup()->currentIndex() : QModelIndex();
        if (picked.isValid()) {
            choose(picked.data().toString());
        } else {
            submit();
        }
    } else if (event->key() == Qt::Key_Escape) {
        stopSuggesting();
        if (!offering) {
            clear();
        }
    } else if (event->key() == Qt::Key_Down && !offering) {
        if (selectedText() == text()) {
            begin();
        } else {
            suggest();
        }
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void SearchBox::mousePressEvent(QMouseEvent* event) {
    QLineEdit::mousePressEvent(event);
    if (text().isEmpty() && event->button() == Qt::LeftButton) {
        begin();
    }
}

void SearchBox::suggest() {
    const QString fragment = text().trimmed();
    m_job.drop();
    m_pause.stop();
    // What was found for the letters before stays as far as it still fits, so that the list does not flicker.
    QStringList known = recentMatches(fragment);
    if (couldBeSuggestedFor(fragment)) {
        known += m_choices->stringList().filter(fragment, Qt::CaseInsensitive);
        known.removeDuplicates();
        m_pause.start();
    }
    offer(known);
}

void SearchBox::findMatches() {
    const QString fragment = text().trimmed();
    if (!m_workspace->session()) {
        return;
    }
    m_job.start(
        m_workspace->session(), [fragment](workflows::Context& context) { return suggestReaders(context, fragment); },
        [this, fragment](const QList<Reader>& readers) {
            QStringList matches = recentMatches(fragment);
            for (const Reader& reader : readers) {
                matches.append(reader.email.isEmpty() ? queryFor(reader.id) : reader.email);
            }
            matches.removeDuplicates();
            offer(matches);
        },
        [this](const Failure&) { offer({}); });
}

QStringList SearchBox::recentMatches(const QString& fragment) const {
    return m_workspace->recentReaders().filter(fragment, Qt::CaseInsensitive);
}

void SearchBox::offer(const QStringList& choices) {
    if (choices.isEmpty() || !hasFocus() || choices == QStringList{text().trimmed()}) {
        if (m_completer != nullptr) {
            m_completer->popup()->hide();
        }
        return;
    }
    if (m_completer == nullptr) {
        m_completer = new QCompleter(m_choices, this);
        m_completer->setWidget(this);
        m_completer->setMaxVisibleItems(12);
        named(m_completer->popup(), "suggestions", tr("Suggested readers"))->setItemDelegate(new ToneDelegate(this));
        connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &SearchBox::choose);
    }
    // The arrow keys may already have picked one when more arrive.
    QAbstractItemView* popup = m_completer->popup();
    const QString picked = popup->isVisible() ? popup->currentIndex().data().toString() : QString();
    m_choices->setStringList(choices);
    m_completer->complete();
    popup->setCurrentIndex(popup->model()->index(choices.indexOf(picked), 0));
}

void SearchBox::stopSuggesting() {
    m_pause.stop();
    m_job.drop();
    offer({});
    m_choices->setStringList({});
}

void SearchBox::submit() {
    const QString typed = text().trimmed();
    stopSuggesting();
    if (!typed.isEmpty()) {
        choose(typed);
    }
}

void SearchBox::choose(const QString& query) {
    stopSuggesting();
    setText(query);
    selectAll();
    m_workspace->openReader(query);
}

} // namespace readerdesk::ui
