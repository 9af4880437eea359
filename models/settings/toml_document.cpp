#include "models/settings/toml_document.h"

#include "models/core/text.h"
#include "models/core/toml.h"
#include "models/settings/setting_keys.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <set>
#include <sstream>

namespace readerdesk {
namespace {

QString scalarToml(const toml::node& node) {
    std::ostringstream text;
    text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
    return QString::fromStdString(text.str());
}

QString keyToml(const QStringList& key) {
    static const QRegularExpression bare("^[A-Za-z0-9_-]+\\z");
    QStringList parts;
    for (const QString& part : key) {
        parts.append(part.contains(bare) ? part : scalarToml(toml::value(part.toStdString())));
    }
    return parts.join('.');
}

/// On one line, with a table's keys in the order in which they were written, and new ones last.
QString inlineToml(const toml::node& node) {
    QStringList parts;
    if (const toml::array* array = node.as_array()) {
        for (const toml::node& element : *array) {
            parts.append(inlineToml(element));
        }
        return '[' + parts.join(", ") + ']';
    }
    if (!node.is_table()) {
        return scalarToml(node);
    }
    std::multimap<std::pair<bool, toml::source_position>, QString> entries;
    for (const auto& [key, value] : *node.as_table()) {
        entries.emplace(std::pair(!key.source().begin, key.source().begin),
                        keyToml({QString::fromStdString(std::string(key.str()))}) + " = " + inlineToml(value));
    }
    for (const auto& entry : entries) {
        parts.append(entry.second);
    }
    return "{ " + parts.join(", ") + " }";
}

const toml::node& assignAt(toml::table& root, const QStringList& key, const QVariant& value) {
    toml::table* table = &root;
    for (const QString& part : key.first(key.size() - 1)) {
        table = table->emplace<toml::table>(part.toStdString()).first->second.as_table();
        if (table == nullptr) {
            throw badConfiguration(Tr::tr("%1 must be a table.").arg(part));
        }
    }
    const auto assign = [&](auto plain) -> const toml::node& {
        return table->insert_or_assign(key.last().toStdString(), std::move(plain)).first->second;
    };
    switch (value.typeId()) {
    case QMetaType::QString: return assign(value.toString().toStdString());
    case QMetaType::Bool: return assign(value.toBool());
    case QMetaType::QStringList: {
        toml::array array;
        for (const QString& text : value.toStringList()) {
            array.push_back(text.toStdString());
        }
        return assign(std::move(array));
    }
    default: return assign(static_cast<int64_t>(value.toLongLong()));
    }
}

toml::node* nodeAt(toml::table& root, const QStringList& key) {
    toml::node* node = &root;
    for (const QString& part : key) {
        node = node != nullptr && node->is_table() ? node->as_table()->get(part.toStdString()) : nullptr;
    }
    return node;
}

/// One change. It finds its place by the parser's positions, and changes the parsed tree to match.
class TomlEdit {
public:
    TomlEdit(const QString& text, QString path)
        : m_path(std::move(path)), m_lineEnd(text.contains(u"\r\n") ? "\r\n" : "\n"),
          m_text(text.isEmpty() || text.endsWith('\n') ? text : text + m_lineEnd), m_root(parsed(m_text)) {}

    void set(const QStringList& key, const QVariant& value) {
        if (const toml::node* old = nodeAt(m_root, key)) {
            const toml::source_region region = old->source();
            replace(region, inlineToml(assignAt(m_root, key, value)));
        } else if (const toml::node* braces = bracesAround(key)) {
            assignAt(m_root, key, value);
            replace(braces->source(), inlineToml(*braces));
        } else {
            const auto [line, lead] = placeIn(key.first(key.size() - 1));
            const QString statement = keyToml({key.last()}) + " = " + inlineToml(assignAt(m_root, key, value));
            m_text.insert(startOfLine(line), lead + statement + m_lineEnd);
        }
    }

    void remove(const QStringList& key) {
        const toml::node* node = nodeAt(m_root, key);
        if (node == nullptr) {
            return;
        }
        const toml::node* braces = bracesAround(key);
        std::set<qsizetype, std::greater<>> lines;
        collectLines(*node, lines);
        nodeAt(m_root, key.first(key.size() - 1))->as_table()->erase(key.last().toStdString());
        if (braces != nullptr) {
            replace(braces->source(), inlineToml(*braces));
            return;
        }
        for (const qsizetype line : lines) {
            m_text.remove(startOfLine(line), startOfLine(line + 1) - startOfLine(line));
        }
    }

    /// The new text, if it says what the changed tree says.
    QString result() const {
        if (withoutEmptyTables(parsed(m_text)) != withoutEmptyTables(m_root)) {
            throw badConfiguration(
                Tr::tr("%1 cannot be changed without touching other settings. Edit it by hand.").arg(m_path));
        }
        return m_text;
    }

private:
    toml::table parsed(const QString& text) const { return parseToml(text, m_path, FailureCode::BadConfiguration); }

    static toml::table withoutEmptyTables(toml::table table) {
        table.prune();
        return table;
    }

    /// Lines count from 1.
    qsizetype startOfLine(qsizetype line) const {
        qsizetype offset = 0;
        for (; line > 1 && offset < m_text.size(); --line) {
            offset = m_text.indexOf('\n', offset) + 1;
        }
        return offset;
    }

    /// The parser's columns count code points, from 1.
    qsizetype offsetOf(toml::source_position position) const {
        qsizetype offset = startOfLine(position.line);
        for (toml::source_index column = 1; column < position.column && offset < m_text.size(); ++column) {
            offset += m_text.at(offset).isHighSurrogate() ? 2 : 1;
        }
        return offset;
    }

    QString lineAt(qsizetype line) const { return m_text.section('\n', line - 1, line - 1).trimmed(); }
    bool isHeading(qsizetype line) const { return lineAt(line).startsWith('['); }

    /// Whether it stands after an equals sign, and not as a heading or the start of a dotted key.
    static bool isValue(const toml::node& node) { return !node.is_table() || node.as_table()->is_inline(); }

    void replace(const toml::source_region& region, const QString& text) {
        const qsizetype begin = offsetOf(region.begin);
        m_text.replace(begin, offsetOf(region.end) - begin, text);
    }

    /// The outermost { table } on the way to `key`.
    const toml::node* bracesAround(const QStringList& key) {
        for (qsizetype length = 1; length < key.size(); ++length) {
            if (const toml::node* node = nodeAt(m_root, key.first(length)); node != nullptr && isValue(*node)) {
                return node;
            }
        }
        return nullptr;
    }

    void collectLines(const toml::node& node, std::set<qsizetype, std::greater<>>& lines) const {
        const toml::source_region& region = node.source();
        if (isValue(node)) {
            for (qsizetype line = region.begin.line; line <= region.end.line; ++line) {
                lines.insert(line);
            }
            return;
        }
        lines.insert(region.begin.line);
        for (const auto& entry : *node.as_table()) {
            collectLines(entry.second, lines);
        }
    }

    /// Of the statements that are written in the table itself, and not under headings of their own. 0 with none.
    qsizetype lastLineIn(const toml::table& table) const {
        qsizetype last = 0;
        for (const auto& [key, node] : table) {
            if (!isHeading(key.source().begin.line)) {
                last = std::max(last, isValue(node) ? qsizetype(node.source().end.line) : lastLineIn(*node.as_table()));
            }
        }
        return last;
    }

    /// The line that a new key of the table gets, and what goes before the key.
    std::pair<qsizetype, QString> placeIn(const QStringList& tableKey) {
        if (const toml::table* table = toml::node_view(nodeAt(m_root, tableKey)).as_table()) {
            for (const auto& entry : *table) {
                // A sibling shows the indentation, and the start of a dotted key.
                if (const toml::source_position sibling = entry.first.source().begin; !isHeading(sibling.line)) {
                    return {lastLineIn(*table) + 1, m_text.first(offsetOf(sibling)).sliced(startOfLine(sibling.line))};
                }
            }
            if (tableKey.isEmpty()) {
                return {1, {}};
            }
            const qsizetype line = table->source().begin.line;
            toml::table heading = parsed(lineAt(line));
            if (const toml::node* headed = nodeAt(heading, tableKey); headed && headed->as_table()->empty()) {
                return {line + 1, {}};
            }
        }
        const QString gap = m_text.trimmed().isEmpty() || m_text.endsWith(m_lineEnd + m_lineEnd) ? "" : m_lineEnd;
        return {m_text.count('\n') + 1, gap + '[' + keyToml(tableKey) + ']' + m_lineEnd};
    }

    QString m_path;
    QString m_lineEnd;
    QString m_text;
    toml::table m_root;
};

} // namespace

TomlDocument::TomlDocument(QString text, QString path) : m_text(std::move(text)), m_path(std::move(path)) {}

void TomlDocument::set(const QStringList& key, const QVariant& value) {
    TomlEdit edit(m_text, m_path);
    edit.set(key, value);
    m_text = edit.result();
}

void TomlDocument::remove(const QStringList& key) {
    TomlEdit edit(m_text, m_path);
    edit.remove(key);
    m_text = edit.result();
}

} // namespace readerdesk
