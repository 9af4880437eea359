#pragma once

#include "models/core/tone.h"
#include "ui/widgets/job.h"

namespace readerdesk::ui {

class Board;

/// A line across the top of the window, on every page.
struct Banner {
    Tone tone = Tone::Warning;
    QString text; ///< Empty takes the banner away
    QString button;
    std::function<void()> onClick; ///< It outlives pages, so capture only the Workspace
};

/// What all pages share: the environment in use, and the ways to reach one another.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(QObject* parent = nullptr);

    /// Never null for a page: the window makes pages only with a session, and makes them anew for another.
    std::shared_ptr<workflows::Session> session() const { return m_session; }
    void setSession(std::shared_ptr<workflows::Session> session);

    /// Nothing until the database has answered.
    const std::optional<Installation>& installation() const { return m_installation; }
    const std::optional<Failure>& connectionFailure() const { return m_connectionFailure; }
    void readInstallation();
    /// What a disabled button says, or nothing if this login may do what needs `role`.
    QString whyDisabled(Role role) const;
    /// By the key, or without one by the database. False while neither has said.
    bool isLive() const { return m_live.value_or(false); }
    bool knowsMode() const { return m_live.has_value(); }

    Board& board() const { return *m_board; }

    Zone zone() const { return m_zone; }
    void setZone(Zone zone);

    /// Shows the Reader page for anything that the search box takes.
    void openReader(const QString& query) { showPage("reader", query); }
    /// By its name in ui/shell/pages.cpp. The page's open() gets an `argument`.
    void showPage(const QString& name, const QString& argument = {}) { emit pageRequested(name, argument); }
    /// A later banner of the same `id` replaces this one. All go when the environment changes.
    void setBanner(const QString& id, const Banner& banner) { emit bannerChanged(id, banner); }
    /// A passing word in the status bar: "Copied".
    void say(const QString& text) { emit said(text); }
    /// Call it after an action, so that every page knows that it is out of date.
    void announceDataChanged() { emit dataChanged(); }

    /// The readers opened in this environment, latest first. They are kept in memory only.
    const QStringList& recentReaders() const { return m_recentReaders; }
    void rememberReader(const QString& emailOrId);

signals:
    void environmentChanged();
    void installationChanged();
    void dataChanged();
    void zoneChanged(readerdesk::Zone zone);
    void recentReadersChanged();
    void pageRequested(const QString& name, const QString& argument);
    void bannerChanged(const QString& id, const readerdesk::ui::Banner& banner);
    void said(const QString& text);

private:
    Board* m_board;
    std::shared_ptr<workflows::Session> m_session;
    std::optional<Installation> m_installation;
    std::optional<Failure> m_connectionFailure;
    std::optional<bool> m_live;
    Zone m_zone = Zone::Local;
    QStringList m_recentReaders;
    Job m_job;
};

} // namespace readerdesk::ui
