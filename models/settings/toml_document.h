#pragma once

#include <QStringList>
#include <QVariant>

namespace readerdesk {

/// A TOML file's text, changed one value at a time, so that its comments, order and spacing stay. A key is given in
/// parts: {"environments", "staging", "keychain"}. The functions throw Failure `bad_configuration`.
class TomlDocument {
public:
    /// `path` is for messages only.
    TomlDocument(QString text, QString path);

    /// `value` is a text, a list of texts, a flag or a whole number.
    void set(const QStringList& key, const QVariant& value);
    /// A value, or a table with all that is in it.
    void remove(const QStringList& key);

    const QString& text() const { return m_text; }

private:
    QString m_text;
    QString m_path;
};

} // namespace readerdesk
