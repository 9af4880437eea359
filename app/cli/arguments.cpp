#include "app/cli/command.h"
#include "models/core/text.h"
#include "models/wording/reader/parse_query.h"

namespace readerdesk::cli {

int Arguments::number(const QString& option, int fallback, int least, int most) const {
    bool isNumber = false;
    const int value = text(option).toInt(&isNumber);
    if (has(option) && (!isNumber || value < least || value > most)) {
        throw wrongUsage(Tr::tr("--%1 takes a whole number from %2 to %3.").arg(option).arg(least).arg(most));
    }
    return has(option) ? value : fallback;
}

QStringList Arguments::operands() const {
    return m_parser->positionalArguments().mid(1);
}

QString Arguments::query() const {
    const QString pasted = operands().join(' ');
    if (pasted.trimmed().isEmpty()) {
        throw wrongUsage(
            Tr::tr("Name the reader: an email address, a receipt's number, a Stripe id or link, or the site's id."));
    }
    return pasted;
}

QStringList Arguments::ids(Query::Kind kind) const {
    static const QRegularExpression separator("[\\s,;]+", QRegularExpression::UseUnicodePropertiesOption);
    const QStringList words = operands().join(' ').split(separator, Qt::SkipEmptyParts);
    QStringList found;
    // With no word at all, parseId() says what was expected.
    for (const QString& word : words.isEmpty() ? QStringList{QString()} : words) {
        found.append(parseId(word, kind));
    }
    found.removeDuplicates();
    return found;
}

std::optional<workflows::Approval> Arguments::approval() const {
    if (!has("yes")) {
        return std::nullopt;
    }
    if (text("reason").trimmed().isEmpty()) {
        throw wrongUsage(Tr::tr("--yes needs --reason TEXT, such as the ticket's number. It is kept in the ledger."));
    }
    return workflows::Approval{text("reason"), has("live")};
}

} // namespace readerdesk::cli
