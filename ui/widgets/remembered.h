#pragma once

class QHeaderView;
class QSplitter;
class QString;
class QWidget;

// Each restores what was saved under `key`, and saves later changes. Call it after setting the defaults.
namespace readerdesk::ui {

void rememberGeometry(QWidget* window, const QString& key);
void rememberSplitter(QSplitter* splitter, const QString& key);
/// The columns' widths, places and sorting.
void rememberColumns(QHeaderView* header, const QString& key);

} // namespace readerdesk::ui
