#pragma once

#include "models/core/tone.h"
#include "models/wording/source/fields.h"

#include <QScrollArea>

class QBoxLayout;
class QLabel;

namespace readerdesk::ui {

/// A column of headings, sentences and small tables, written from top to bottom. Empty texts are left out.
class Sheet : public QWidget {
    Q_OBJECT

public:
    using Facts = QList<std::pair<QString, QString>>;

    explicit Sheet(QWidget* parent = nullptr);

    void addHeading(const QString& text, double scale = 1.0);
    void addText(const QString& text);
    void addAside(const QString& text);
    /// A sentence behind its tone's icon.
    void addNote(Tone tone, const QString& text);
    /// Names beside their values.
    void addFacts(const Facts& facts);
    /// Before beside after, with what changed in bold.
    void addFields(const QList<FieldChange>& fields, const QString& left = tr("Before"),
                   const QString& right = tr("After"));
    void add(QWidget* widget, Qt::Alignment alignment = {});
    /// A box with a sheet of its own.
    Sheet* addCard(std::optional<Tone> tone = {});
    /// Boxes of equal width, side by side.
    QList<Sheet*> addCards(int count, std::optional<Tone> tone = {});

private:
    QBoxLayout* m_column;
};

/// Scrolls one sheet at a time.
class SheetView : public QScrollArea {
    Q_OBJECT

public:
    explicit SheetView(int margin = 0, QWidget* parent = nullptr);
    using QScrollArea::setViewportMargins;
    /// Takes the sheet over, in place of the last.
    void setSheet(Sheet* sheet);

private:
    int m_margin;
};

} // namespace readerdesk::ui
