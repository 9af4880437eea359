#include "tests/bench/crowd.h"

#include "models/core/parallel.h"
#include "tests/bench/measuring.h"

#include <QJsonDocument>
#include <cmath>

namespace readerdesk::testing {
namespace {

constexpr int tagDigits = 8;

constexpr auto columnsOfTable = R"(
    select quote_ident(attname) as name, format_type(atttypid, atttypmod) as type,
           typcategory = 'N' as is_number, typcategory = 'S' or typname = 'uuid' as is_text,
           pg_get_serial_sequence($1, attname) as sequence
      from pg_attribute join pg_type t on t.oid = atttypid
     where attrelid = $1::regclass and attnum > 0 and not attisdropped and attgenerated = '')";

/// What all of one subscriber's ids, and their address, hold.
QString tagOf(const Crowd& crowd, int number) {
    return crowd.name + QString("%1").arg(number, tagDigits, 10, QChar('0'));
}

/// JSON text of the first subscriber's object, in which every id that is theirs alone is made of their tag.
QByteArray modelOf(const QJsonObject& object, const QString& tag) {
    static const QRegularExpression randomId(R"(\b(sub|si|in|il|evt)_1\w+)");
    return QString(QJsonDocument(object).toJson(QJsonDocument::Compact)).replace(randomId, "\\1_" + tag).toUtf8();
}

sandbox::Ago ageOf(int number, int count) {
    const double grown = std::sqrt(double(number) / count);
    return number % 50 == 0 ? 5 * sandbox::year
                            : month + std::chrono::duration_cast<sandbox::Ago>(8 * sandbox::year * (1 - grown));
}

/// The value in copy `n` of a column that the first two subscribers have as these SQL literals.
QString copiedValue(const Crowd& crowd, const QVariantMap& column, const QStringList& both) {
    if (both[0].contains(tagOf(crowd, 0))) {
        return QString("replace(%1, '%2', '%3' || lpad(n::text, %4, '0'))")
            .arg(both[0], tagOf(crowd, 0), crowd.name, QString::number(tagDigits));
    }
    if (both[0] != both[1] && column["is_number"].toBool()) {
        return QString("%1::bigint + n * (%2::bigint - %1::bigint)").arg(both[0], both[1]);
    }
    return both[0] != both[1] && column["is_text"].toBool() ? QString("md5(%1 || n)::uuid").arg(both[0]) : both[0];
}

void copyRowsOf(Publisher& w, const Crowd& crowd, const QString& table, qint64 sinceTransaction) {
    const QString models = QString(" from %1 where xmin::text::bigint > %2").arg(table).arg(sinceTransaction);
    const qint64 found = w.db().value("select count(*)" + models).toLongLong();
    if (found == 0) {
        return;
    }
    insist(found == 2, table + " has more than one row for a subscriber.");
    const QList<QVariantMap> columns = w.db().run(columnsOfTable, {table});
    QStringList names;
    QStringList values;
    for (const QVariantMap& column : columns) {
        names.append(column["name"].toString());
        const QStringList both = w.db().column("select quote_nullable(" + names.last() + "::text)" + models +
                                               " order by xmin::text::bigint");
        values.append('(' + copiedValue(crowd, column, both) + ")::" + column["type"].toString());
    }
    runInHalves(
        w,
        QString("insert into %1 (%2) overriding system value select %3 from generate_series($1::int, $2::int - 1) n")
            .arg(table, names.join(", "), values.join(", ")),
        2, crowd.count);
    for (const QVariantMap& column : columns) {
        if (!column["sequence"].isNull()) {
            w.db().run(QString("select setval($1, max(%1)) from %2").arg(column["name"].toString(), table),
                       {column["sequence"]});
        }
    }
}

} // namespace

void addCrowd(Publisher& w, const Crowd& crowd) {
    using namespace sandbox;
    const QString tag = tagOf(crowd, 0);
    const qint64 began = w.unixTime(10 * day);
    const QJsonObject active =
        makeSubscription("cus_" + tag, {w.stripe().object("price_digital")}, began, w.unixTime(-20 * day));
    const QJsonObject unpaid = merged(active, {{"status", "unpaid"}});
    const QJsonObject payment =
        makeEvent("customer.subscription.updated", active, w.unixTime(hour), {{"status", "unpaid"}});
    const QByteArray customer =
        modelOf(merged(makeCustomer(tag + "@example.test", began), {{"id", "cus_" + tag}}), tag);
    const auto copyOf = [&](QByteArray model, int number) {
        return QJsonDocument::fromJson(model.replace(tag.toUtf8(), tagOf(crowd, number).toUtf8())).object();
    };

    const qint64 before = w.db().value("select txid_current()").toLongLong();
    for (const int number : {0, 1}) {
        const auto whole = [&](const QByteArray& model) {
            return w.stripe().rendered(w.stripe().put(copyOf(model, number)));
        };
        w.db().run("select sandbox.enrol($1, $2)",
                   {whole(customer), whole(modelOf(crowd.lostAPayment ? unpaid : active, tag))});
        if (crowd.logged) {
            const QJsonObject event =
                whole(modelOf(makeEvent("invoice.paid", makeInvoice(active, began, true), began), tag));
            w.stripe().remove(event["id"].toString());
            w.db().run("select sandbox.record($1, $2)", {event, w.at(10 * day)});
        }
    }

    Task atStripe({}, [&, subscription = modelOf(active, tag),
                       lost = modelOf(merged(payment, {{"id", "evt_lost" + tag}, {"pending_webhooks", 1}}), tag)](
                          const std::stop_token& /*stop*/) {
        for (int number = 0; number < crowd.count; ++number) {
            w.stripe().put(copyOf(customer, number));
            w.stripe().put(merged(copyOf(subscription, number), {{"created", w.unixTime(ageOf(number, crowd.count))}}));
            if (crowd.lostAPayment) {
                w.stripe().put(copyOf(lost, number));
            }
        }
    });
    for (const QString& table : w.db().column("select relid::regclass::text from pg_stat_user_tables")) {
        copyRowsOf(w, crowd, table, before);
    }
    atStripe.get();
}

void runInHalves(Publisher& w, const QString& sql, int first, int end, const QVariantList& further) {
    const std::array bounds = {first, std::midpoint(first, end), end};
    forEachInParallel(2, {}, [&](qsizetype half) {
        sandbox::Database database(w.databaseUrl(sandbox::Cluster::superuser));
        // Foreign keys go unchecked, so tables can be filled in any order.
        database.run("set session_replication_role = replica; set jit = off");
        database.run(sql, QVariantList{bounds.at(half), bounds.at(half + 1)} + further);
    });
}

void compressQuickly(Publisher& w) {
    w.db().run("alter database " + w.databaseName() + " set default_toast_compression = lz4");
    w.db().run("set default_toast_compression = lz4");
}

} // namespace readerdesk::testing
