#include "models/store/source/source_profile.h"

#include "models/core/failure.h"
#include "models/core/text.h"

#include <QFile>
#include <toml++/toml.h>

namespace readerdesk::store {
namespace {

using ProfileNode = toml::node_view<const toml::node>;

class ProfileReader {
public:
    explicit ProfileReader(QString path) : m_path(std::move(path)) {}

    Failure problem(const QString& what) const {
        return Failure(FailureCode::BadProfile, Tr::tr("The source profile %1 cannot be used: %2").arg(m_path, what));
    }

    toml::table parse() const {
        QFile file(m_path);
        if (!file.open(QIODevice::ReadOnly)) {
            throw problem(file.errorString());
        }
        try {
            return toml::parse(file.readAll().toStdString());
        } catch (const toml::parse_error& error) {
            throw problem(Tr::tr("line %1: %2").arg(error.source().begin.line).arg(error.what()));
        }
    }

    QString text(ProfileNode node, const QString& name) const {
        if (!node.is_string()) {
            throw problem(Tr::tr("“%1” must be set to a text.").arg(name));
        }
        return QString::fromStdString(node.as_string()->get());
    }

    QStringList texts(ProfileNode node, const QString& name) const {
        if (!node.is_array()) {
            throw problem(Tr::tr("“%1” must be set to a list of texts.").arg(name));
        }
        QStringList values;
        for (const toml::node& element : *node.as_array()) {
            values.append(text(ProfileNode(element), name));
        }
        return values;
    }

    QMap<QString, ProfileNode> entries(ProfileNode node, const QString& name) const {
        if (!node.is_table()) {
            throw problem(Tr::tr("the table [%1] is missing.").arg(name));
        }
        QMap<QString, ProfileNode> found;
        for (const auto& [key, value] : *node.as_table()) {
            found.insert(QString::fromUtf8(key.data(), qsizetype(key.length())), ProfileNode(value));
        }
        return found;
    }

    IgnoreReason ignoreReason(ProfileNode node, const QString& name) const {
        const auto meaning = fromCode<IgnoreMeaning>(node["means"] ? text(node["means"], name + ".means") : "other");
        if (!meaning) {
            QStringList meanings;
            for (const IgnoreMeaning each : valuesOf<IgnoreMeaning>()) {
                meanings.append(codeOf(each));
            }
            throw problem(Tr::tr("“%1.means” must be one of %2.").arg(name, meanings.join(", ")));
        }
        return {text(node["says"], name + ".says"), node["harmless"].value_or(false), *meaning};
    }

    Vocabulary vocabulary(const toml::table& root) const {
        Vocabulary words{.readerMetadataKeys = texts(root["reader_metadata_keys"], "reader_metadata_keys"),
                         .storableStatuses = texts(root["storable_statuses"], "storable_statuses"),
                         .handler = text(root["handler"], "handler")};
        const QMap<QString, ProfileNode> types = entries(root["acts_on"], "acts_on");
        for (const auto& [type, node] : types.asKeyValueRange()) {
            words.actedOn.insert(type, text(node, type));
        }
        const QMap<QString, ProfileNode> reasons = entries(root["ignored"], "ignored");
        for (const auto& [reason, node] : reasons.asKeyValueRange()) {
            words.ignoreReasons.insert(reason, ignoreReason(node, reason));
        }
        return words;
    }

private:
    QString m_path;
};

} // namespace

ReaderIds SourceProfile::possibleIds(ReaderIds ids) const {
    ids.removeIf([this](const ReaderId& id) { return !idPattern.match(id.text()).hasMatch(); });
    return ids;
}

SourceProfile SourceProfile::load(const QString& path) {
    const ProfileReader reader(path.isEmpty() ? ":/profiles/billing/profile.toml" : path);
    const toml::table root = reader.parse();
    SourceProfile profile{.tables = reader.texts(root["tables"], "tables"),
                          .idPattern = QRegularExpression(
                              QRegularExpression::anchoredPattern(reader.text(root["id_pattern"], "id_pattern"))),
                          .vocabulary = reader.vocabulary(root)};
    if (!profile.idPattern.isValid()) {
        throw reader.problem("id_pattern: " + profile.idPattern.errorString());
    }
    for (const char* name : {"readers", "plans", "subscriptions", "webhooks", "outbox"}) {
        profile.queries.insert(name, reader.text(root["queries"][name], QString("queries.") + name).trimmed());
    }
    // The write function knows only the built-in profile's tables, so no profile can declare itself repairable.
    const auto readsAsBuiltIn = [&](const SourceProfile& builtIn) {
        return std::ranges::all_of(QStringList{"readers", "plans", "subscriptions"}, [&](const QString& name) {
            return profile.queries[name].simplified() == builtIn.queries[name].simplified();
        });
    };
    profile.repairable = path.isEmpty() || readsAsBuiltIn(load({}));
    return profile;
}

} // namespace readerdesk::store
