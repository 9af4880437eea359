#pragma once

#include "models/workflows/draft/discover_site.h"
#include "ui/widgets/notice.h"

class QComboBox;
class QPlainTextEdit;
class QTabWidget;

namespace readerdesk::ui {

class SheetView;

/// What was found in the database: an integration, a choice of them, or a profile to review and edit.
class SiteStep : public QWidget {
    Q_OBJECT

public:
    explicit SiteStep(QWidget* parent = nullptr);

    void present(const workflows::SiteDiscovery& found);
    /// Beside the profile's text, where it can be mended.
    void showProblem(const QString& text);

    /// As it has been edited. Empty where the site needs no file.
    QString profileText() const;
    /// Empty unless there was a choice.
    SettingValues chosenSettings() const;

private:
    QLabel* m_title = heading();
    QLabel* m_summary = paragraph();
    QComboBox* m_choice;
    Notice* m_problem = new Notice;
    QTabWidget* m_tabs;
    SheetView* m_findings;
    QPlainTextEdit* m_editor;
    QString m_firstText;
};

} // namespace readerdesk::ui
