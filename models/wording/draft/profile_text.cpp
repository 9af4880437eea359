#include "models/wording/draft/profile_text.h"

#include "models/core/text.h"
#include "models/domain/stripe/statuses.h"
#include "models/wording/draft/guess_text.h"

namespace readerdesk {
namespace {

constexpr qsizetype commentWidth = 100;

QString profileComment(const QString& text) {
    QStringList lines = {"#"};
    for (const QString& word : text.split(' ')) {
        if (lines.last().size() + word.size() > commentWidth) {
            lines.append("#");
        }
        lines.last() += ' ' + word;
    }
    return lines.join('\n') + '\n';
}

QString profileString(const QString& text) {
    QString escaped;
    for (const QChar character : text) {
        const bool control = character.category() == QChar::Other_Control && character != '\n';
        escaped += control ? "\\u" + QString::number(character.unicode(), 16).rightJustified(4, '0')
                           : QString(character == '\\' ? 2 : 1, character);
    }
    if (escaped == text && !text.contains('\n') && !(text.contains('\'') && text.contains('"'))) {
        return text.contains('"') ? '\'' + text + '\'' : '"' + text + '"';
    }
    const QString quotes(3, '"');
    return quotes + '\n' + escaped.replace(quotes, "\"\"\\\"") + (text.endsWith('"') ? "\\\n" : "") + quotes;
}

QString profileList(const QString& key, const QStringList& values) {
    QStringList strings;
    std::ranges::transform(values, std::back_inserter(strings), profileString);
    return key + " = [" + strings.join(", ") + "]\n";
}

QString profileTable(const QString& name, const NamedStatements& statements, const char* between) {
    QStringList entries;
    for (const auto& [key, sql] : statements) {
        entries.append(key + " = " + profileString(sql) + '\n');
    }
    return '[' + name + "]\n" + entries.join(between);
}

QString profileHeading(const Layout& layout, const DraftedSql& sql) {
    QString text = profileComment(Tr::tr("A source profile, drafted by Readerdesk. Read the guesses, mend what is "
                                         "wrong, and check it against Stripe with “readerdesk source”.")) +
                   "#\n" + profileComment(layoutText(layout));
    for (const GuessLine& line : guessLines(layout)) {
        text += Tr::tr("#   %1: %2, by %3\n").arg(labelOf(line.part), line.column, line.reason());
    }
    for (const QString& caveat : draftCaveats(layout, sql)) {
        text += "#\n" + profileComment(caveat);
    }
    return text;
}

QString profileTraits(const Layout& layout) {
    return profileComment(Tr::tr("The tables do not show how the site's webhook handler behaves, so Readerdesk assumes "
                                 "the worst, and claims nothing. State what you know, for better advice on resends.")) +
           "[traits]\n" + (layout.oneRowPerReader ? "one_row_per_reader = true\n" : "") +
           (layout.plan ? "needs_plan = true\n" : "") +
           "# writes_from = \"payload\"    # or \"fresh_read\"\n"
           "# late_event = \"overwrites\"  # or \"dropped\", \"harmless\"\n"
           "# on_failure = \"retried\"     # or \"swallowed\"\n";
}

QString profileRepairs(const DraftedSql& sql) {
    const QString table = profileTable("repair", sql.repair, "\n");
    return profileComment(Tr::tr("Nothing runs these until the database's owner stores them with “readerdesk setup”. "
                                 "Each write is read back through the queries above, and rolled back unless access is "
                                 "then what was promised.")) +
           (sql.lacksPlanName ? "# " + table.trimmed().replace("\n", "\n# ") + '\n' : table);
}

} // namespace

QString draftedProfileText(const Layout& layout, const DraftedSql& sql) {
    QStringList parts = {
        profileHeading(layout, sql),
        "based_on = \"nothing\"\n" + profileList("tables", sql.tables) +
            (sql.storableStatuses == subscriptionStatuses() ? QString()
                                                            : profileList("storable_statuses", sql.storableStatuses)) +
            profileComment(Tr::tr("Only these fields are compared with Stripe. Access always is.")) +
            profileList("stores", sql.stores),
        profileTraits(layout),
        profileComment(Tr::tr("Which of Stripe's statuses should give access. Add \"past_due\" if the site waits while "
                              "Stripe retries a payment.")) +
            "[access]\nstatuses = [\"active\", \"trialing\"]\nuntil_period_end = false\ngrace_minutes = 0\n",
        profileTable("queries", sql.queries, "\n"),
        profileRepairs(sql)};
    if (!sql.indexes.isEmpty()) {
        parts.append(
            profileComment(Tr::tr("For “readerdesk setup --indexes”, so that a look-up scans no large table.")) +
            profileTable("indexes", sql.indexes, ""));
    }
    return parts.join('\n');
}

QString blankProfileText() {
    return profileComment(Tr::tr("Replace the names in capitals with the site's own, and keep those after “as”.")) +
           "based_on = \"nothing\"\n\n" +
           profileTable(
               "queries",
               {{"readers", "select ID as id, ADDRESS as email, CUSTOMER as customer_id\n  from USERS"},
                {"subscriptions", "select ID as id, USER_ID as reader_id, SUBSCRIPTION as stripe_id, STATUS as "
                                  "status\n  from SUBSCRIPTIONS"}},
               "\n");
}

} // namespace readerdesk
