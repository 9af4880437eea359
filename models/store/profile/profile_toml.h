#pragma once

#include "models/core/failure.h"
#include "models/core/text.h"
#include "models/core/toml.h"

#include <QMap>

// A profile as TOML, before it is fitted to a site. Only this folder sees it so.
namespace readerdesk::store {

using ProfileNode = toml::node_view<const toml::node>;

/// Takes typed values out of a profile. Each refusal names the profile, the key and what it must be.
class ProfileReader {
public:
    explicit ProfileReader(QString origin) : m_origin(std::move(origin)) {}

    Failure problem(const QString& what, FailureCode code = FailureCode::BadProfile) const;

    QString text(ProfileNode node, const QString& name) const;
    /// One text counts as a list of one, and an absent key as an empty list.
    QStringList texts(ProfileNode node, const QString& name) const;
    bool flag(ProfileNode node, const QString& name, bool fallback) const;
    int number(ProfileNode node, const QString& name, int most) const;
    /// None if the table is absent.
    QMap<QString, ProfileNode> entries(ProfileNode node, const QString& name) const;
    void allowOnly(ProfileNode table, const QString& name, const QStringList& keys) const;

    template <Named Enum>
    Enum choice(const QString& code, const QString& name) const {
        if (const std::optional<Enum> value = fromCode<Enum>(code)) {
            return *value;
        }
        QStringList codes;
        std::ranges::transform(valuesOf<Enum>(), std::back_inserter(codes), codeOf<Enum>);
        throw problem(Tr::tr("“%1” must be one of %2.").arg(name, codes.join(", ")));
    }

private:
    QString m_origin;
};

/// Tables merge key by key. Anything else in `top` replaces what `base` has.
void layOver(toml::table& base, const toml::table& top);

/// By the name of its folder in resources/profiles.
const QMap<QString, toml::table>& builtInProfiles();

/// What holds where no profile says otherwise.
const toml::table& commonProfile();

/// Replaces each {{name}} that `values` has, and leaves the others.
QString withPlaceholders(const QString& text, const QMap<QString, QString>& values);
QStringList placeholdersIn(const QString& text);

} // namespace readerdesk::store
