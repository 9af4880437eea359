#include "models/workflows/draft/draft_profile.h"

#include "models/core/files.h"
#include "models/core/text.h"
#include "models/store/draft/draft_sql.h"
#include "models/store/draft/sample_reads.h"
#include "models/store/profile/table_reads.h"
#include "models/wording/draft/profile_text.h"

#include <QDir>

namespace readerdesk::workflows {

ProfileDraft draftProfile(Context& context) {
    store::Database& database = context.session().database;
    context.report({Tr::tr("Reading the tables' names and some values…")});
    const QList<SiteTable> tables = store::readSiteTables(database, context.stop()).tables;
    const Sample sample = store::readSample(database, tables, context.stop());
    const std::optional<Layout> layout = guessLayout(tables, sample);
    if (!layout) {
        const auto unreadable = std::ranges::count_if(
            tables, [](const SiteTable& table) { return std::ranges::none_of(table.columns, &SiteColumn::readable); });
        throw Failure(FailureCode::NoProfile, gapsText(findGaps(tables, sample), tables.size(), unreadable));
    }
    const DraftedSql sql = store::draftSql(*layout);
    QStringList statements;
    for (const auto& statement : sql.lacksPlanName ? NamedStatements() : sql.repair) {
        statements.append(statement.first);
    }
    return {draftedProfileText(*layout, sql), layout->shape(), layoutText(*layout), guessLines(*layout),
            draftCaveats(*layout, sql),       statements};
}

void saveProfile(const QString& path, const QString& text, const QString& replaced) {
    QFile old(path);
    if (QFileInfo(path).isFile() && old.size() > 0) {
        const QByteArray held = old.open(QIODevice::ReadOnly) ? old.read(1 << 24) : QByteArray("?");
        if (held != text.toUtf8() && held != replaced.toUtf8()) {
            throw Failure(FailureCode::CannotWrite,
                          Tr::tr("%1 holds something else, which may be someone's work, so it was left as it is. "
                                 "Choose another name.")
                              .arg(QDir::toNativeSeparators(path)));
        }
    }
    writeFile(path, text.toUtf8());
}

} // namespace readerdesk::workflows
