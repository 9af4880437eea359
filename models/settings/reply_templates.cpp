#include "models/settings/reply_templates.h"

#include "models/core/spelling.h"
#include "models/core/text.h"
#include "models/settings/setting_keys.h"
#include "models/settings/toml_values.h"

#include <QDir>
#include <QLocale>
#include <QRegularExpression>

namespace readerdesk {
namespace {

using Sentences = QHash<QString, QString>;

constexpr const char* builtInReplies = ":/replies/en.toml";

QVariantMap readReplyFile(const QString& path) {
    constexpr FailureCode code = FailureCode::BadConfiguration;
    return flattened(parseToml(readTomlText(path, code), path, code));
}

QStringList placeholdersIn(const QString& sentence) {
    QStringList names;
    fillPlaceholders(sentence, [&](const QString& name) { return names.emplace_back(name); });
    return names;
}

/// Whether a reader would be shown something other than what was meant.
QString faultInText(const QString& key, const QString& text) {
    static const QRegularExpression brace("[{}]");
    static const QRegularExpression quoted("'[^']*'");
    static const QRegularExpression dayAndMonth("^(?=.*d)(?=.*M)[^DY]*$");
    if (text.contains(QChar::ReplacementCharacter)) {
        return Tr::tr("%1 has a letter that cannot be read. Save the file as UTF-8.").arg(key);
    }
    if (fillPlaceholders(text, [](const QString& /*name*/) { return QString(); }).contains(brace)) {
        return Tr::tr("%1 has a brace too many or too few. A placeholder is written like {day}.").arg(key);
    }
    if (key == u"date" && !QString(text).remove(quoted).contains(dayAndMonth)) {
        return Tr::tr("date needs d for the day and M for the month, and yyyy for the year, as in \"dd.MM.yyyy\".");
    }
    const bool isPartOfOthers = key.startsWith(u"words.") || key.startsWith(u"declined.");
    return isPartOfOthers && text.trimmed().isEmpty()
               ? Tr::tr("%1 cannot be empty, since it stands inside other sentences.").arg(key)
               : QString();
}

QString faultInSentence(const QString& key, const QVariant& value, const Sentences& builtIn) {
    if (!builtIn.contains(key)) {
        const QString meant = closestSpelling(key, builtIn.keys());
        return Tr::tr("There is no sentence “%1”. %2")
            .arg(key, meant.isEmpty() ? Tr::tr("“readerdesk reply --template” lists them.")
                                      : Tr::tr("Did you mean %1?").arg(meant));
    }
    if (value.typeId() != QMetaType::QString) {
        return Tr::tr("%1 must be a text in quotes.").arg(key);
    }
    const QStringList known = placeholdersIn(builtIn[key]);
    const QStringList used = placeholdersIn(value.toString());
    for (const QString& name : used) {
        if (!known.contains(name)) {
            return Tr::tr("%1 has no placeholder {%2}. It has %3.")
                .arg(key, name, known.isEmpty() ? Tr::tr("none") : '{' + known.join("}, {") + '}');
        }
    }
    return key == u"letter" && used.isEmpty() ? Tr::tr("letter must hold {body}, where the reply goes.")
                                              : faultInText(key, value.toString());
}

Sentences teamsSentences(const QFileInfo& file, const Sentences& builtIn) {
    Sentences sentences;
    const QVariantMap values = file.exists() ? readReplyFile(file.filePath()) : QVariantMap();
    for (const auto& [key, value] : values.asKeyValueRange()) {
        if (const QString fault = faultInSentence(key, value, builtIn); !fault.isEmpty()) {
            throw badConfiguration(QDir::toNativeSeparators(file.filePath()) + ": " + fault);
        }
        sentences.insert(key, value.toString());
    }
    return sentences;
}

QFileInfoList replyFilesIn(const QString& folder) {
    return folder.isEmpty() ? QFileInfoList() : QDir(folder).entryInfoList({"*.toml"}, QDir::Files, QDir::Name);
}

QFileInfo replyFileFor(const QString& folder, const QString& language) {
    const auto plain = [](const QString& name) { return name.toLower().replace('-', '_'); };
    for (const QFileInfo& file : replyFilesIn(folder)) {
        if (plain(file.completeBaseName()) == plain(language)) {
            return file;
        }
    }
    return {};
}

} // namespace

QString builtInReplyFile() {
    return readTomlText(builtInReplies, FailureCode::BadConfiguration);
}

QStringList replyLanguages(const QString& folder) {
    QStringList languages{"en"};
    for (const QFileInfo& file : replyFilesIn(folder)) {
        languages.append(file.completeBaseName());
    }
    return distinct(languages);
}

ReplyTemplates readReplyTemplates(const QString& folder, const QString& language) {
    Sentences builtIn;
    const QVariantMap values = readReplyFile(builtInReplies);
    for (const auto& [key, value] : values.asKeyValueRange()) {
        builtIn.insert(key, value.toString());
    }
    Sentences english = builtIn;
    english.insert(teamsSentences(replyFileFor(folder, "en"), builtIn));
    if (language.compare(u"en", Qt::CaseInsensitive) == 0) {
        return {"en", english, english};
    }
    const QFileInfo file = replyFileFor(folder, language);
    if (!file.exists()) {
        throw badConfiguration(Tr::tr("There are no replies in “%1”: %2 has no %1.toml. There are: %3.")
                                   .arg(language, QDir::toNativeSeparators(folder), replyLanguages(folder).join(", ")));
    }
    // A variety of English lacks nothing.
    Sentences sentences = QLocale(file.completeBaseName()).language() == QLocale::English ? english : Sentences();
    sentences.insert(teamsSentences(file, builtIn));
    return {file.completeBaseName(), sentences, english};
}

} // namespace readerdesk
