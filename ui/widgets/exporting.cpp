#include "ui/widgets/exporting.h"

#include "models/core/files.h"
#include "models/core/text.h"

namespace readerdesk::ui {

void exportInBackground(Workspace& workspace, const QString& path, std::function<void()> write, const QString& done) {
    const auto dismiss = [&workspace] { workspace.setBanner("export", {}); };
    dismiss();
    workspace.say({});
    auto* job = new Job(&workspace);
    job->startPlain(
        [path, write = std::move(write),
         ownFiles = workspace.session()->configuration.ownFiles](const std::stop_token&) {
            requireExportable(path, ownFiles);
            write();
            return true;
        },
        [&workspace, job, done](bool /*written*/) {
            workspace.say(done);
            job->deleteLater();
        },
        [&workspace, job, dismiss](const Failure& failure) {
            workspace.setBanner("export", {Tone::Problem, failure.message, Tr::tr("Dismiss"), dismiss});
            job->deleteLater();
        });
}

} // namespace readerdesk::ui
