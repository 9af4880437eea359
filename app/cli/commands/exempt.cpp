#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/domain/repair/repair_json.h"
#include "models/wording/runs/run_text.h"
#include "models/wording/times.h"
#include "models/workflows/runs/run_review.h"

namespace readerdesk::cli {
namespace {

/// Nothing for --end.
MaybeInstant exemptionEnd(const Arguments& arguments) {
    if (arguments.has("until") == arguments.has("end")) {
        throw wrongUsage(Tr::tr("Give either --until DATE or --end."));
    }
    if (arguments.has("end")) {
        return std::nullopt;
    }
    const QString text = arguments.text("until").trimmed();
    const QDate day = QDate::fromString(text, "yyyy-MM-dd");
    const MaybeInstant until = day.isValid() ? fromDateTime(day.endOfDay()) : parseInstant(text);
    if (!until || *until <= fromDateTime(QDateTime::currentDateTimeUtc())) {
        throw wrongUsage(Tr::tr("--until takes a day that is not over yet, written like %1.")
                             .arg(QDate::currentDate().addMonths(1).toString(Qt::ISODate)));
    }
    return until;
}

Answer exemptOrEnd(const Arguments& arguments, workflows::Context& context) {
    const QStringList ids = arguments.ids(Query::Kind::Subscription);
    const MaybeInstant until = exemptionEnd(arguments);
    const std::optional<workflows::Approval> approval = arguments.approval();
    if (approval) {
        workflows::requireApproval(context, *approval, Role::Engineer);
    }
    const QMap<QString, Reader> owners = workflows::findSubscriptionOwners(context, ids);
    if (approval) {
        workflows::exemptSubscriptions(context, ids, until, *approval);
    }
    QJsonArray results;
    QList<QStringList> rows;
    for (const auto& [id, owner] : owners.asKeyValueRange()) {
        results.append(QJsonObject{{"subscription", id},
                                   {"reader_id", textOrNull(owner.id.text())},
                                   {"email", textOrNull(owner.email)},
                                   {"exempt_until", isoJson(until)}});
        rows.append({id, owner.name()});
    }
    const QString heading =
        until ? Tr::tr("Exempt until %1").arg(momentText(*until, Zone::Local)) : Tr::tr("No longer exempt");
    const QStringList parts = {heading + '\n' + columnsText(rows, "  "), exemptPreviewText(!until),
                               approval ? Tr::tr("Recorded in the ledger.")
                                        : previewLine(whyCannotAct(context.installation(), Role::Engineer))};
    return {{{"applied", approval.has_value()}, {"results", results}}, parts.join("\n\n")};
}

} // namespace

Command exemptCommand() {
    return {.name = "exempt",
            .operands = "SUBSCRIPTION…",
            .summary = Tr::tr("Keep reconciliation from taking anything from these, until a date"),
            .options = {{"until", Tr::tr("The exemption's last day, as YYYY-MM-DD"), "DATE"},
                        {"end", Tr::tr("End the exemption now")}},
            .acts = true,
            .run = exemptOrEnd};
}

} // namespace readerdesk::cli
