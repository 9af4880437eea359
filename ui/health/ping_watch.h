#pragma once

#include "models/domain/pipeline/health_facts.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/workspace.h"

namespace readerdesk::ui {

/// A line that watches the site's rows for the next ping, and says what came of it.
class PingWatch : public Notice {
    Q_OBJECT

public:
    explicit PingWatch(Workspace& workspace);

    /// Watches for a later ping than `known`.
    void start(const std::optional<Ping>& known);
    /// Takes away the result of an earlier watch. One that is running goes on.
    void dismissResult();
    bool isWatching() const { return m_job.isRunning(); }

signals:
    void watchingChanged();
    void arrived();

private:
    void showResult();

    Workspace* m_workspace;
    std::optional<Ping> m_ping;
    Job m_job;
};

} // namespace readerdesk::ui
