#include "models/store/profile/profile_toml.h"

#include "models/core/spelling.h"
#include "models/store/postgres/sql.h"

#include <QDir>
#include <QRegularExpression>

namespace readerdesk::store {
namespace {

const QRegularExpression& profilePlaceholder() {
    static const QRegularExpression pattern(R"(\{\{(\w+)\}\})");
    return pattern;
}

toml::table shippedProfile(const QString& path) {
    return parseToml(resourceText("profiles/" + path), path, FailureCode::InternalError);
}

} // namespace

Failure ProfileReader::problem(const QString& what, FailureCode code) const {
    return Failure(code, Tr::tr("The source profile %1 cannot be used: %2").arg(m_origin, what));
}

QString ProfileReader::text(ProfileNode node, const QString& name) const {
    if (!node.is_string()) {
        throw problem(Tr::tr("“%1” must be set to a text.").arg(name));
    }
    return QString::fromStdString(node.as_string()->get());
}

QStringList ProfileReader::texts(ProfileNode node, const QString& name) const {
    if (node.is_string()) {
        return {text(node, name)};
    }
    if (node && !node.is_array()) {
        throw problem(Tr::tr("“%1” must be set to a list of texts.").arg(name));
    }
    QStringList values;
    for (size_t place = 0; node[place]; ++place) {
        values.append(text(node[place], name));
    }
    return values;
}

bool ProfileReader::flag(ProfileNode node, const QString& name, bool fallback) const {
    if (node && !node.is_boolean()) {
        throw problem(Tr::tr("“%1” must be true or false, without quotes.").arg(name));
    }
    return node.value_or(fallback);
}

int ProfileReader::number(ProfileNode node, const QString& name, int most) const {
    const int64_t value = node ? node.value_exact<int64_t>().value_or(-1) : 0;
    if (value < 0 || value > most) {
        throw problem(Tr::tr("“%1” must be a whole number from 0 to %2.").arg(name, QString::number(most)));
    }
    return static_cast<int>(value);
}

QMap<QString, ProfileNode> ProfileReader::entries(ProfileNode node, const QString& name) const {
    QMap<QString, ProfileNode> found;
    if (!node) {
        return found;
    }
    if (!node.is_table()) {
        throw problem(Tr::tr("“%1” must be a table, headed [%1].").arg(name));
    }
    for (const auto& [key, value] : *node.as_table()) {
        found.insert(QString::fromUtf8(key.data(), qsizetype(key.length())), ProfileNode(value));
    }
    return found;
}

void ProfileReader::allowOnly(ProfileNode table, const QString& name, const QStringList& keys) const {
    for (const QString& key : entries(table, name).keys()) {
        if (!keys.contains(key)) {
            const QString meant = closestSpelling(key, keys);
            throw problem(Tr::tr("%1 cannot have “%2”. %3")
                              .arg(name.isEmpty() ? Tr::tr("its top level") : '[' + name + ']', key,
                                   meant.isEmpty() ? Tr::tr("It takes: %1.").arg(keys.join(", "))
                                                   : Tr::tr("Did you mean “%1”?").arg(meant)));
        }
    }
}

void layOver(toml::table& base, const toml::table& top) {
    for (const auto& [key, value] : top) {
        if (toml::table* inner = base[key].as_table(); inner && value.is_table()) {
            layOver(*inner, *value.as_table());
        } else {
            base.insert_or_assign(key, value);
        }
    }
}

const QMap<QString, toml::table>& builtInProfiles() {
    static const QMap<QString, toml::table> profiles = [] {
        QMap<QString, toml::table> found;
        for (const QString& folder : QDir(":/profiles").entryList(QDir::Dirs)) {
            found.insert(folder, shippedProfile(folder + "/profile.toml"));
        }
        return found;
    }();
    return profiles;
}

const toml::table& commonProfile() {
    static const toml::table profile = shippedProfile("common.toml");
    return profile;
}

QString withPlaceholders(const QString& text, const QMap<QString, QString>& values) {
    QString filled;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : profilePlaceholder().globalMatch(text)) {
        filled += text.mid(copied, match.capturedStart() - copied) + values.value(match.captured(1), match.captured());
        copied = match.capturedEnd();
    }
    return filled + text.mid(copied);
}

QStringList placeholdersIn(const QString& text) {
    QStringList names;
    for (const QRegularExpressionMatch& match : profilePlaceholder().globalMatch(text)) {
        names.append(match.captured(1));
    }
    return names;
}

} // namespace readerdesk::store
