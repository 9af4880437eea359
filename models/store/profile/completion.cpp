#include "models/store/profile/completion.h"

#include "models/store/postgres/sql.h"
#include "models/store/profile/query_shape.h"

namespace readerdesk::store {
namespace {

using Shapes = QMap<QString, QueryShape>;

/// What follows FROM or JOIN. The database drops those that are no table.
QStringList possibleTablesIn(const QString& sql) {
    static const QRegularExpression table(R"re(\b(?:from|join)\s+((?:"[^"]+"|[a-z_]\w*)(?:\.(?:"[^"]+"|\w+))?))re",
                                          QRegularExpression::CaseInsensitiveOption);
    QStringList names;
    for (const QRegularExpressionMatch& match : table.globalMatch(sql)) {
        names.append(match.captured(1));
    }
    return distinct(names);
}

QJsonObject askShapes(const SourceProfile& profile, Database& database, const std::stop_token& stop) {
    QJsonObject asked;
    for (const auto& [name, sql] : profile.queries.asKeyValueRange()) {
        asked[name] = QJsonObject{{"sql", sql}, {"tables", QJsonArray::fromStringList(possibleTablesIn(sql))}};
    }
    const QString statement = expand(resourceText("sql/profile/shapes.sql"), {{"queries", asked}});
    return database.read({statement}, stop).last().first().object("shapes");
}

Failure queryFailure(const QString& name, const QJsonObject& answer, const QueryOrigin& origin) {
    const QString state = answer["state"].toString();
    QStringList sentences = {Tr::tr("PostgreSQL refuses queries.%1: %2.").arg(name, answer["error"].toString()),
                             answer["hint"].toString()};
    if (state == u"42501") {
        return Failure(FailureCode::MissingPrivilege,
                       Tr::tr("This login may not read the site's %1. It needs SELECT on their tables, or the role "
                              "readerdesk_support. (PostgreSQL: %2)")
                           .arg(name, answer["error"].toString()));
    }
    sentences.append(origin.advice);
    if (!isRequiredRelation(name)) {
        sentences.append(
            Tr::tr("If the site has no such table, set %1 = \"\" under [queries] in a profile.").arg(name));
    }
    const bool missing = state == u"42P01" || state == u"42703";
    return origin.reader.problem(distinct(sentences).join(' '),
                                 missing ? FailureCode::MissingTable : FailureCode::BadProfile);
}

QString aliased(const QString& sql, const char* alias) {
    return '(' + sql + "\n) " + alias;
}

/// `customers` comes to hold every reader's every customer, and each reader to carry its customers and members.
void joinUpReaders(SourceProfile& profile, const Shapes& shapes) {
    constexpr int mostMembers = 200;
    const QueryShape& readers = *shapes.find("readers");
    const QString listed = profile.queries["customers"];
    const QString own = "select id as reader_id, customer_id, true as is_default from " +
                        aliased(profile.queries["readers"], "r") + " where customer_id is not null";
    QMap<QString, QString> derived;
    if (shapes.contains("customers")) {
        const QString theirs =
            "from " + aliased(listed, "c") + " where c.reader_id = q.id and c.customer_id is not null";
        derived["customer_id"] = "(select c.customer_id " + theirs + " order by c.is_default is not true, 1 limit 1)";
        derived["further_customers"] = "(select jsonb_agg(distinct c.customer_id) " + theirs + ')';
        const QString all = "select reader_id, customer_id, is_default from " + aliased(listed, "c");
        profile.queries["customers"] = readers.has("customer_id") ? all + " union all " + own : all;
    } else {
        profile.queries["customers"] = own;
    }
    if (shapes.contains("members")) {
        derived["members"] =
            QString("to_jsonb(array(select m.email from %1 where m.reader_id = q.id order by 1 limit %2))")
                .arg(aliased(profile.queries["members"], "m"), QString::number(mostMembers));
    }
    profile.queries["readers"] = readers.completed(profile.idType, derived);
}

void sayWhatIsSeen(Vocabulary& vocabulary, const Shapes& shapes, bool storesStated) {
    for (const Field field : valuesOf<Field>()) {
        const bool given = shapes.find("subscriptions")->has(field == Field::Plan ? "plan_id" : codeOf(field));
        const bool madeUp = field == Field::Status && vocabulary.traits.oneRowPerReader;
        if (!given) {
            vocabulary.stores.removeAll(field);
        } else if (!storesStated && !madeUp && !vocabulary.stores.contains(field)) {
            vocabulary.stores.append(field);
        }
    }
    vocabulary.hasOutbox = shapes.contains("outbox");
    if (!shapes.contains("webhooks")) {
        vocabulary.traits.log = EventLog::None;
    }
    // Without its plans, a site that needs them would seem to have none.
    if (!shapes.contains("plans") && std::exchange(vocabulary.traits.needsPlan, false)) {
        vocabulary.stores.removeAll(Field::Plan);
    }
}

} // namespace

void completeProfile(SourceProfile& profile, bool storesStated,
                     const std::function<QueryOrigin(const QString&)>& origin, Database& database,
                     const std::stop_token& stop) {
    const QJsonObject answers = askShapes(profile, database, stop);
    Shapes shapes;
    QStringList readersTables;
    for (const QString& name : relationNames()) {
        const QJsonObject answer = answers[name].toObject();
        if (answer.isEmpty() && isRequiredRelation(name)) {
            throw origin(name).reader.problem(Tr::tr("it needs a query “%1” under [queries].").arg(name));
        }
        if (answer["state"].toString() == u"42501" && !isRequiredRelation(name)) {
            profile.vocabulary.unreadable += name == u"modes" ? QStringList() : QStringList{name};
        } else if (answer.contains("error")) {
            throw queryFailure(name, answer, origin(name));
        } else if (!answer.isEmpty()) {
            const QueryShape shape(name, profile.queries[name], answer["columns"].toArray());
            profile.idType = name == u"readers" ? shape.typeOf("id") : profile.idType;
            if (const QString fault = shape.fault(profile.idType); !fault.isEmpty()) {
                throw origin(name).reader.problem(fault);
            }
            shapes.insert(name, shape);
            (name == u"readers" ? readersTables : profile.tables) += answer["tables"].toVariant().toStringList();
        }
    }
    profile.tables = distinct(profile.tables + readersTables);
    profile.accountIdType = shapes.find("readers")->typeOf("account_id");
    profile.rowIdType = shapes.find("subscriptions")->typeOf("id");
    profile.vocabulary.idsAreUuids = profile.idType == u"uuid";
    profile.givenQueries = shapes.keys();
    profile.hasOwnRule = shapes.find("subscriptions")->has("grants");
    for (const QString& name : relationNames()) {
        const auto shape = shapes.constFind(name);
        profile.queries[name] =
            shape == shapes.cend() ? emptyRelation(name, profile.idType) : shape->completed(profile.idType);
    }
    joinUpReaders(profile, shapes);
    if (!shapes.contains("modes")) {
        profile.queries["modes"] = expand(resourceText("sql/profile/modes_of_payloads.sql"),
                                          {{"webhooks", SqlValue::raw(aliased(profile.queries["webhooks"], ""))}});
    }
    sayWhatIsSeen(profile.vocabulary, shapes, storesStated);
}

} // namespace readerdesk::store
