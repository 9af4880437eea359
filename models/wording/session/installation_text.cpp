#include "models/wording/session/installation_text.h"

#include "models/core/text.h"

namespace readerdesk {
namespace {

QString schemaStateText(SchemaState schema) {
    switch (schema) {
    case SchemaState::Absent:
        return Tr::tr("Readerdesk is not set up in this database, so it can only read. The database's owner can run "
                      "“readerdesk setup”.");
    case SchemaState::Older:
        return Tr::tr("An older Readerdesk set this database up, so this one only reads, and sees no repairs, links or "
                      "exemptions. The database's owner can upgrade it with “readerdesk setup”.");
    case SchemaState::Newer:
        return Tr::tr("A newer Readerdesk has set this database up, so this one only reads, and sees no repairs, links "
                      "or exemptions. Upgrade Readerdesk.");
    case SchemaState::Current: break;
    }
    return {};
}

QString differingRulesText(const Installation& installation) {
    const QString stored = accessRuleText(installation.storedRule.value());
    if (installation.ruleIsStored) {
        return Tr::tr("Answers go by the access rule that setup stored (%1), not by this configuration's [access].")
            .arg(stored);
    }
    return Tr::tr("Answers go by this configuration's access rule (%1), but setup assumed another (%2), so nothing can "
                  "be changed from here. The database's owner can store the site's rule: put it under [access] and run "
                  "“readerdesk setup --replace-settings”.")
        .arg(accessRuleText(installation.rule), stored);
}

QString actingObstacleText(FailureCode obstacle, const Installation& installation, Role needed) {
    switch (obstacle) {
    case FailureCode::NeedsSupport:
    case FailureCode::NeedsEngineer:
        return Tr::tr("This needs the role %1, which the login %2 does not hold.")
            .arg(installation.roles.of(needed), installation.login);
    case FailureCode::ReadOnlyDatabase:
        return Tr::tr(
            "This connection is read-only, as on a replica. Connect to the primary database to make changes.");
    case FailureCode::AccessRuleDiffers: return differingRulesText(installation);
    default: return schemaStateText(installation.schema);
    }
}

} // namespace

std::optional<Failure> whyCannotAct(const Installation& installation, Role needed) {
    const std::optional<FailureCode> obstacle = obstacleToActing(installation, needed);
    if (!obstacle) {
        return std::nullopt;
    }
    return Failure(*obstacle, actingObstacleText(*obstacle, installation, needed));
}

std::optional<Failure> whyWrongMode(const Installation& installation, bool keyIsLive) {
    if (!isWrongMode(installation, keyIsLive)) {
        return std::nullopt;
    }
    return Failure(
        FailureCode::WrongMode,
        keyIsLive
            ? Tr::tr("The Stripe key is a live one, and this database belongs to test mode. Use a test key here.")
            : Tr::tr("The Stripe key is a test one, and this database belongs to live mode. Use a live key here."));
}

QStringList installationNotices(const Installation& installation) {
    QStringList notices;
    if (installation.schema == SchemaState::Older || installation.schema == SchemaState::Newer) {
        notices.append(schemaStateText(installation.schema));
    }
    if (installation.ruleDiffers) {
        notices.append(differingRulesText(installation));
    }
    return notices;
}

QStringList leftOutTexts(const Installation& installation) {
    QStringList texts;
    for (const auto& [name, why] : installation.leftOut.asKeyValueRange()) {
        texts.append(Tr::tr("The statement repair.%1 is left out, because it failed on a sample of the site's rows, "
                            "which were rolled back: %2")
                         .arg(name, why));
    }
    return texts;
}

QString accessRuleText(const AccessRule& rule) {
    QString statuses = rule.statuses.join(", ").replace('_', ' ');
    if (!rule.untilPeriodEnd) {
        return statuses;
    }
    return rule.grace == 0min
               ? Tr::tr("%1, until the period ends").arg(statuses)
               : Tr::tr("%1, until %2 minutes after the period ends").arg(statuses).arg(rule.grace.count());
}

} // namespace readerdesk
