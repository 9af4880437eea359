#include "models/workflows/draft/discover_site.h"

#include "models/core/text.h"
#include "models/wording/draft/profile_text.h"
#include "models/workflows/session/describe_source.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

namespace readerdesk::workflows {
namespace {

QList<SiteChoice> choicesAmong(const QJsonArray& matches) {
    QList<SiteChoice> choices;
    for (const QJsonValue match : matches) {
        const QString integration = match["integration"].toString();
        const QString schema = match["schema"].toString();
        if (match["lacking"].toArray().isEmpty()) {
            choices.append({Tr::tr("%1, in the schema %2").arg(integration, schema),
                            {{"source.integration", integration}, {"source.names.schema", schema}}});
        }
    }
    return choices;
}

SiteDiscovery discoverByDraft(Context& context) {
    SiteDiscovery found;
    try {
        found.draft = draftProfile(context);
        found.profileText = found.draft->text;
    } catch (const Failure& failure) {
        if (failure.code != FailureCode::NoProfile) {
            throw;
        }
        found.trouble = failure.message;
        found.profileText = blankProfileText();
    }
    return found;
}

} // namespace

SiteDiscovery discoverSite(Context& context) {
    const QString& path = context.configuration().profilePath;
    SiteDiscovery found;
    found.profileText = path.isEmpty() ? QString() : store::readProfileFile(path);
    try {
        found.report = describeSource(context);
    } catch (const Failure& failure) {
        using enum FailureCode;
        const QList<SiteChoice> matches = choicesAmong(failure.details["matches"].toArray());
        if (!path.isEmpty() && failure.isAnyOf({NoProfile, BadProfile, MissingTable})) {
            found.trouble = failure.message;
        } else if (failure.code != NoProfile) {
            throw;
        } else if (matches.size() > 1) {
            found.choices = matches;
        } else {
            return discoverByDraft(context);
        }
    }
    return found;
}

QString freeProfilePath(const QString& configPath, const QString& environment) {
    static const QRegularExpression unsafe("[^\\w-]");
    const QString stem = environment.isEmpty() ? "profile" : "profile-" + QString(environment).replace(unsafe, "_");
    const QDir folder = QFileInfo(configPath).absoluteDir();
    QString name = stem + ".toml";
    for (int number = 2; folder.exists(name); ++number) {
        name = stem + '-' + QString::number(number) + ".toml";
    }
    return folder.filePath(name);
}

} // namespace readerdesk::workflows
