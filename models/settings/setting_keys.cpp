#include "models/settings/setting_keys.h"

#include "models/core/spelling.h"
#include "models/core/text.h"
#include "models/net/transport.h"
#include "models/settings/secrets.h"

#include <QRegularExpression>

namespace readerdesk {
namespace {

/// One setting as written. A refusal never repeats a text, which could be a secret in the wrong place.
class SettingValue {
public:
    SettingValue(QString name, QVariant value) : m_name(std::move(name)), m_value(std::move(value)) {}

    QString text() const {
        require(m_value.typeId() == QMetaType::QString, Tr::tr("a text in quotes"));
        return m_value.toString().trimmed();
    }

    bool flag() const {
        require(m_value.typeId() == QMetaType::Bool, Tr::tr("true or false, without quotes"));
        return m_value.toBool();
    }

    int number(int least, int most) const {
        const bool whole = m_value.typeId() == QMetaType::LongLong || m_value.typeId() == QMetaType::Int;
        require(whole && m_value.toLongLong() >= least && m_value.toLongLong() <= most,
                Tr::tr("a whole number from %1 to %2, without quotes").arg(least).arg(most));
        return m_value.toInt();
    }

    /// Empty, or the id in the text, which may be a dashboard link.
    QString stripeId(const QString& prefix) const {
        const QString id = QRegularExpression("\\b" + prefix + "\\w+").match(text()).captured();
        require(!id.isEmpty() || text().isEmpty(), Tr::tr("a Stripe id that starts with %1").arg(prefix));
        return id;
    }

    /// An account, or an organization's account and one that is connected to it.
    QString accountPath() const {
        static const QRegularExpression path(R"(\Aacct_\w+/acct_\w+\z)");
        return path.match(text()).hasMatch() ? text() : stripeId("acct_");
    }

    QStringList stripeIds(const QString& prefix) const {
        require(m_value.typeId() == QMetaType::QStringList,
                Tr::tr("a list of Stripe ids, such as [\"%1…\"]").arg(prefix));
        QStringList ids;
        for (const QString& each : m_value.toStringList()) {
            ids.append(SettingValue(m_name, each).stripeId(prefix));
        }
        return distinct(ids);
    }

    QString safeAddress() const {
        const QUrl url(text(), QUrl::StrictMode);
        require(url.isValid() && !url.host().isEmpty() && net::isSafeForSecrets(url),
                Tr::tr("an https:// address; plain http:// is allowed for this computer only"));
        return text();
    }

    QString addressOrNothing() const { return text().isEmpty() ? QString() : safeAddress(); }

    QString apiBase() const {
        static const QRegularExpression ending("(/v1)?/*$");
        const QUrl url(safeAddress());
        require(url.userInfo().isEmpty() && !url.hasQuery() && !url.hasFragment(),
                Tr::tr("a bare address, such as https://api.stripe.com"));
        return text().remove(ending);
    }

    QStringList statuses() const {
        QStringList listed = m_value.typeId() == QMetaType::QStringList ? m_value.toStringList() : QStringList();
        require(!listed.isEmpty(), Tr::tr("a list of at least one status, such as [\"trialing\", \"active\"]"));
        for (const QString& status : listed) {
            if (const QString meant = closestSpelling(status, subscriptionStatuses()); meant != status) {
                require(meant.isEmpty(),
                        Tr::tr("a list of Stripe's statuses, and “%1” is none. Did you mean “%2”?").arg(status, meant));
            }
            require(subscriptionStatuses().contains(status),
                    Tr::tr("a list of these: %1").arg(subscriptionStatuses().join(", ")));
        }
        listed.removeDuplicates();
        return listed;
    }

private:
    void require(bool holds, const QString& wanted) const {
        if (!holds) {
            throw badConfiguration(Tr::tr("%1 must be %2").arg(m_name, wanted) + (wanted.endsWith('?') ? "" : "."));
        }
    }

    QString m_name;
    QVariant m_value;
};

using ApplySetting = void (*)(Configuration&, const SettingValue&);

const QMap<QString, ApplySetting>& settingTable() {
    using std::chrono::minutes, std::chrono::seconds;
    using C = Configuration&;
    using V = const SettingValue&;
    constexpr int many = 10'000'000;
    static const QMap<QString, ApplySetting> table = {
        {"database.url", [](C c, V v) { c.database.url = v.text(); }},
        {"database.statement_timeout_seconds",
         [](C c, V v) { c.database.statementTimeout = seconds(v.number(1, 3600)); }},
        {"stripe.api_base", [](C c, V v) { c.stripe.apiBase = v.apiBase(); }},
        {"stripe.webhook_endpoint", [](C c, V v) { c.stripe.webhookEndpoint = v.stripeId("we_"); }},
        {"stripe.account", [](C c, V v) { c.stripe.account = v.accountPath(); }},
        {"stripe.other_products", [](C c, V v) { c.stripe.otherProducts = v.stripeIds("prod_"); }},
        {"stripe.timeout_seconds", [](C c, V v) { c.stripe.timeout = seconds(v.number(1, 20)); }},
        {"stripe.requests_per_second", [](C c, V v) { c.stripe.requestsPerSecond = v.number(1, 100); }},
        {"access.statuses", [](C c, V v) { c.access.statuses = v.statuses(); }},
        {"access.until_period_end", [](C c, V v) { c.access.untilPeriodEnd = v.flag(); }},
        {"access.grace_minutes", [](C c, V v) { c.access.grace = minutes(v.number(0, maxGraceMinutes)); }},
        {"source.profile", [](C c, V v) { c.profilePath = v.text(); }},
        {"source.integration", [](C c, V v) { c.integration = v.text(); }},
        {"reconcile.max_revocations", [](C c, V v) { c.reconcile.maxRevocations = v.number(0, many); }},
        {"reconcile.max_changes", [](C c, V v) { c.reconcile.maxChanges = v.number(0, many); }},
        {"reconcile.notice_repairs_per_hour", [](C c, V v) { c.reconcile.noticeRepairsPerHour = v.number(1, many); }},
        {"reconcile.alert_repairs_per_hour", [](C c, V v) { c.reconcile.alertRepairsPerHour = v.number(1, many); }},
        {"reconcile.metrics_file", [](C c, V v) { c.reconcile.metricsFile = v.text(); }},
        {"reconcile.alert_webhook", [](C c, V v) { c.reconcile.alertWebhook = v.addressOrNothing(); }},
        {"replies.sign_in_url", [](C c, V v) { c.replies.signInUrl = v.addressOrNothing(); }},
        {"replies.subscribe_url", [](C c, V v) { c.replies.subscribeUrl = v.addressOrNothing(); }},
        {"replies.update_card_url", [](C c, V v) { c.replies.updateCardUrl = v.addressOrNothing(); }},
        {"replies.language", [](C c, V v) { c.replies.language = v.text().isEmpty() ? "en" : v.text(); }},
        {"replies.folder", [](C c, V v) { c.replies.folder = v.text(); }},
    };
    return table;
}

QString adviceOnUnknownSetting(const QString& name) {
    const QString table = name.section('.', 0, -2);
    const QString key = name.section('.', -1);
    if (key == u"password" || key.endsWith(u"key")) {
        const Secret secret = key == u"password" ? Secret::DatabasePassword : Secret::StripeKey;
        return Tr::tr("Secrets stay out of this file: set %1, or enter it under Settings.").arg(variableOf(secret));
    }
    QStringList tables;
    QStringList siblings;
    for (const QString& known : settingNames()) {
        if (known.section('.', 1) == key) {
            return Tr::tr("Did you mean %1 under [%2]?").arg(key, known.section('.', 0, 0));
        }
        tables.append(known.section('.', 0, 0));
        if (tables.last() == table) {
            siblings.append(known.section('.', 1));
        }
    }
    tables.removeDuplicates();
    if (!siblings.isEmpty()) {
        const QString meant = closestSpelling(key, siblings);
        return meant.isEmpty() ? Tr::tr("[%1] takes: %2.").arg(table, siblings.join(", "))
                               : Tr::tr("Did you mean %1.%2?").arg(table, meant);
    }
    if (tables.contains(name)) {
        return Tr::tr("Write it as a heading, [%1], with its settings below.").arg(name);
    }
    const QString meant =
        closestSpelling(name.section('.', 0, 0), tables + QStringList{"environments", "default_environment"});
    return meant.isEmpty() ? Tr::tr("The tables are: %1, environments.").arg(tables.join(", "))
                           : Tr::tr("Did you mean %1?").arg(meant);
}

} // namespace

QStringList settingNames() {
    return settingTable().keys();
}

void applySettings(Configuration& configuration, const SettingValues& values) {
    for (const auto& [name, value] : values.asKeyValueRange()) {
        // Which names there are depends on the site's profile.
        if (const QString prefix = "source.names."; name.startsWith(prefix)) {
            configuration.sourceNames.insert(name.mid(prefix.size()), SettingValue(name, value).text());
            continue;
        }
        const ApplySetting apply = settingTable().value(name);
        if (apply == nullptr) {
            throw badConfiguration(Tr::tr("There is no setting “%1”. %2").arg(name, adviceOnUnknownSetting(name)));
        }
        apply(configuration, {name, value});
    }
}

Failure badConfiguration(const QString& message) {
    return Failure(FailureCode::BadConfiguration, message);
}

} // namespace readerdesk
