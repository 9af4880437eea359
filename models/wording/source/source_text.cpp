#include "models/wording/source/source_text.h"

#include "models/core/text.h"
#include "models/wording/session/installation_text.h"

namespace readerdesk {
namespace {

QString storedFieldText(Field field) {
    switch (field) {
    case Field::Status: return Tr::tr("the status");
    case Field::Plan: return Tr::tr("the plan");
    case Field::PeriodStart: return Tr::tr("the period's start");
    case Field::PeriodEnd: return Tr::tr("the period's end");
    case Field::CancelAtPeriodEnd: return Tr::tr("whether it ends with the period");
    case Field::CanceledAt: return Tr::tr("when it was canceled");
    }
    return {};
}

QString relationText(const QString& query) {
    const QMap<QString, QString> texts = {{"customers", Tr::tr("readers' Stripe customers")},
                                          {"members", Tr::tr("teams' members")},
                                          {"plans", Tr::tr("plans")},
                                          {"webhooks", Tr::tr("event log")},
                                          {"outbox", Tr::tr("outbox")}};
    return texts.value(query, query);
}

QList<Ability> eventsSeen(const Vocabulary& vocabulary) {
    const QString instead = Tr::tr("A lost event is told by Stripe's delivery status, and by what the tables lack.");
    switch (vocabulary.traits.log) {
    case EventLog::All: return {{"events", true, Tr::tr("Every event that arrived, and what became of it.")}};
    case EventLog::Unfinished:
        return {{"unfinished_events", true, Tr::tr("Events that are waiting or have failed.")},
                {"events", false, Tr::tr("Events that were handled, which leave no row. %1").arg(instead)}};
    case EventLog::None: break;
    }
    return {{"events", false,
             Tr::tr("Which events arrived or failed. %1 %2").arg(instead, vocabulary.words.whereToLook).trimmed()}};
}

} // namespace

QString sourceHeadline(const SourceReport& report) {
    const ProfileOrigin& origin = report.origin;
    const QString name = report.vocabulary.words.name.isEmpty() ? origin.basedOn : report.vocabulary.words.name;
    const QString variants = origin.variants.isEmpty() ? QString() : " (" + origin.variants.join(", ") + ')';
    if (!origin.isOwn) {
        return Tr::tr("This looks like %1%2.").arg(name, variants);
    }
    const QString file = origin.isStored ? Tr::tr("that setup stored") : origin.path;
    return origin.basedOn.isEmpty() ? Tr::tr("The site is read by the profile %1.").arg(file)
                                    : Tr::tr("The site is read by the profile %1, laid over that for %2%3.")
                                          .arg(file, origin.basedOn, variants);
}

QList<Ability> whatIsSeen(const SourceReport& report) {
    const Vocabulary& vocabulary = report.vocabulary;
    QStringList stored;
    QStringList unstored;
    for (const Field field : valuesOf<Field>()) {
        (vocabulary.stores.contains(field) ? stored : unstored).append(storedFieldText(field));
    }
    QList<Ability> all = {{"access", true, Tr::tr("Who has access, and whether Stripe agrees.")}};
    if (!stored.isEmpty()) {
        all.append({"fields", true, Tr::tr("Of each subscription: %1.").arg(stored.join(", "))});
    }
    if (!unstored.isEmpty()) {
        all.append({"other_fields", false,
                    Tr::tr("The site's side of these, so they are not compared: %1.").arg(unstored.join(", "))});
    }
    const QMap<QString, QString> extras = {{"customers", Tr::tr("Each of a reader's Stripe customers.")},
                                           {"members", Tr::tr("Teams, by the address of any member.")},
                                           {"plans", Tr::tr("The names of plans.")},
                                           {"outbox", Tr::tr("What the site emitted to its outbox.")}};
    for (const auto& [query, text] : extras.asKeyValueRange()) {
        if (report.queries.contains(query) || vocabulary.unreadable.contains(query)) {
            all.append({query, report.queries.contains(query), text});
        }
    }
    return all + eventsSeen(vocabulary);
}

QList<Ability> whatIsRepaired(const SourceReport& report) {
    const Vocabulary& vocabulary = report.vocabulary;
    const bool updates = report.statements.contains("update");
    QList<Ability> all = {{"update", updates,
                           updates ? Tr::tr("A wrong row, by writing what Stripe has.")
                                   : Tr::tr("A wrong row, by a write: the profile has no [repair] statements.")}};
    if (!vocabulary.traits.oneRowPerReader) {
        all.append({"insert", report.statements.contains("insert"), Tr::tr("A missing row, by writing it.")});
    }
    all.append({"resend", true, Tr::tr("A lost event, by having Stripe resend it where that does no harm.")});
    if (vocabulary.traits.log != EventLog::None) {
        all.append({"resend_failed", vocabulary.traits.rerunsFailed, Tr::tr("An event that failed, by a resend.")});
    }
    if (!vocabulary.words.syncCommand.isEmpty()) {
        all.append({"sync_command", true,
                    Tr::tr("Any subscription, by the site's own command, which is printed for "
                           "an engineer to run.")});
    }
    return all;
}

QString sourceAccessText(const SourceReport& report) {
    const QString rule = accessRuleText(report.installation.rule);
    return report.hasOwnRule
               ? Tr::tr("Access is by the site's own check. At Stripe, these should give it: %1.").arg(rule)
               : Tr::tr("These give access: %1.").arg(rule);
}

QStringList sourceAdvice(const SourceReport& report) {
    QStringList advice;
    if (!report.ruleStated) {
        advice.append(report.vocabulary.words.ruleAdvice);
    }
    if (!report.origin.alsoMatching.isEmpty()) {
        advice.append(Tr::tr("The tables of %1 are here too. To read those, set integration = \"%2\" under [source] in "
                             "the configuration.")
                          .arg(report.origin.alsoMatching.join(", "), report.origin.alsoMatching.first()));
    }
    if (!report.statements.isEmpty() && report.installation.schema == SchemaState::Absent) {
        advice.append(Tr::tr("Repairs need “readerdesk setup”, run once by the tables' owner."));
    }
    if (report.namesIndexes && !report.installation.indexed) {
        advice.append(Tr::tr("On a large site, “readerdesk setup --indexes” makes look-ups fast."));
    }
    return distinct(advice);
}

QString unreadableNotice(const QStringList& queries) {
    QStringList parts;
    std::ranges::transform(queries, std::back_inserter(parts), relationText);
    return Tr::tr("This login may not read the site's %1, so answers do without. The database's "
                  "owner can grant SELECT on those tables.")
        .arg(parts.join(", "));
}

} // namespace readerdesk
