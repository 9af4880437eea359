#include "ui/widgets/sheet.h"

#include "ui/widgets/notice.h"

#include <QBoxLayout>
#include <QGridLayout>

namespace readerdesk::ui {
namespace {

constexpr int sheetSpacing = 8;

/// Laying out a megabyte of someone's error text would stall the window.
QLabel* sheetParagraph(const QString& text, bool bold = false) {
    constexpr qsizetype longest = 3000;
    QLabel* label = paragraph(text.size() > longest ? text.left(longest) + u'…' : text);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    if (bold) {
        QFont font = label->font();
        font.setWeight(QFont::DemiBold);
        label->setFont(font);
    }
    return label;
}

QGridLayout* sheetGrid() {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    return grid;
}

} // namespace

Sheet::Sheet(QWidget* parent) : QWidget(parent), m_column(new QVBoxLayout) {
    m_column->setSpacing(sheetSpacing);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(m_column);
    layout->addStretch(1);
}

void Sheet::addHeading(const QString& text, double scale) {
    if (!text.isEmpty()) {
        QLabel* label = sheetParagraph(text);
        QFont font = label->font();
        font.setPointSizeF(font.pointSizeF() * scale);
        font.setWeight(QFont::DemiBold);
        label->setFont(font);
        add(label);
    }
}

void Sheet::addText(const QString& text) {
    if (!text.isEmpty()) {
        add(sheetParagraph(text));
    }
}

void Sheet::addAside(const QString& text) {
    if (!text.isEmpty()) {
        add(muted(sheetParagraph(text)));
    }
}

void Sheet::addNote(Tone tone, const QString& text) {
    if (!text.isEmpty()) {
        auto* row = new QHBoxLayout;
        row->setSpacing(6);
        row->addWidget(new ToneMark(tone, 1.0), 0, Qt::AlignTop);
        row->addWidget(sheetParagraph(text), 1);
        m_column->addLayout(row);
    }
}

void Sheet::addFacts(const Facts& facts) {
    QGridLayout* grid = sheetGrid();
    int row = 0;
    for (const auto& [name, value] : facts) {
        if (!value.isEmpty()) {
            QLabel* label = sheetParagraph(value);
            setPlainToolTip(label, value); // A long id cannot wrap
            grid->addWidget(muted(plainLabel(name)), row, 0, Qt::AlignTop);
            grid->addWidget(label, row++, 1);
        }
    }
    m_column->addLayout(grid);
}

void Sheet::addFields(const QList<FieldChange>& fields, const QString& left, const QString& right) {
    QGridLayout* grid = sheetGrid();
    grid->setColumnStretch(2, 1);
    grid->addWidget(muted(plainLabel(left)), 0, 1);
    grid->addWidget(muted(plainLabel(right)), 0, 2);
    int row = 1;
    for (const FieldChange& field : fields) {
        grid->addWidget(muted(plainLabel(field.label)), row, 0, Qt::AlignTop);
        grid->addWidget(sheetParagraph(field.before), row, 1);
        grid->addWidget(sheetParagraph(field.after, field.changed), row++, 2);
    }
    m_column->addLayout(grid);
}

void Sheet::add(QWidget* widget, Qt::Alignment alignment) {
    m_column->addWidget(widget, 0, alignment);
}

Sheet* Sheet::addCard(std::optional<Tone> tone) {
    return addCards(1, tone).first();
}

QList<Sheet*> Sheet::addCards(int count, std::optional<Tone> tone) {
    auto* row = new QHBoxLayout;
    QList<Sheet*> sheets;
    while (sheets.size() < count) {
        auto* card = new Card;
        card->setTone(tone);
        sheets.append(new Sheet);
        auto* inside = new QVBoxLayout(card);
        inside->setContentsMargins(12, 10, 12, 10);
        inside->addWidget(sheets.last());
        row->addWidget(card, 1);
    }
    m_column->addLayout(row);
    return sheets;
}

SheetView::SheetView(int margin, QWidget* parent) : QScrollArea(parent), m_margin(margin) {
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void SheetView::setSheet(Sheet* sheet) {
    // A button on the old sheet may be what asked for the new one.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    sheet->setContentsMargins(m_margin, m_margin, m_margin, m_margin);
    setWidget(sheet);
}

} // namespace readerdesk::ui
