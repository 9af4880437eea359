#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/tables.h"
#include "models/domain/repair/repair_json.h"
#include "models/domain/stripe/dashboard.h"
#include "models/items/payments_table.h"
#include "models/wording/reader/verdict_text.h"
#include "models/workflows/reader/look_up.h"

namespace readerdesk::cli {
namespace {

QJsonObject paymentLineJson(const PaymentLine& line, const Dashboard& dashboard) {
    return {{"kind", codeOf(line.kind)},
            {"id", textOrNull(line.id)},
            {"at", isoJson(line.at)},
            {"number", textOrNull(line.number)},
            {"amount", line.amount ? QJsonValue(*line.amount) : QJsonValue()},
            {"currency", line.currency},
            {"status", textOrNull(line.status)},
            {"payment", line.payment ? codeOf(line.payment->state) : QJsonValue()},
            {"reason", textOrNull(line.reason)},
            {"method", textOrNull(line.method.type)},
            {"brand", textOrNull(line.method.brand)},
            {"last4", textOrNull(line.method.lastFour)},
            {"receipt", textOrNull(line.receiptLink)},
            {"payment_link", textOrNull(line.payment ? line.payment->link() : QString())},
            {"link", dashboardLink(line.pageId, dashboard)}};
}

Answer runPayments(const Arguments& arguments, workflows::Context& context) {
    const workflows::ReaderReport report =
        workflows::verifyReader(context, workflows::openReader(context, arguments.query()), workflows::Depth::Verdict);
    const ReaderFacts& facts = report.facts;
    if (!facts.stripe) {
        throw Failure(FailureCode::StripeUnavailable, facts.unverifiedBecause);
    }
    const QList<PaymentLine> lines = paymentLinesOf(facts.stripe->money, facts.rules.now);
    const items::Table table = items::tableOf(items::paymentColumns(), lines);
    exportIfAsked(arguments, "export", table);
    const Dashboard dashboard{context.isLive(), context.stripe().account()};
    QJsonArray payments;
    for (const PaymentLine& line : lines) {
        payments.append(paymentLineJson(line, dashboard));
    }
    const QStringList notes = verdictText(report.verdict, facts, {}).asides + unseenMoneyTexts(*facts.stripe);
    const QString listed =
        lines.isEmpty()
            ? Tr::tr("No invoice or charge was seen.")
            : tableText(table, {"at", "kind", "number", "amount", "status", "method", "detail"}, lines.size());
    return {
        {{"reader", toJson(facts.stored.reader)}, {"payments", payments}, {"notes", QJsonArray::fromStringList(notes)}},
        (QStringList{readerLine(facts.stored.reader) + '\n', listed} + noteLines(notes)).join('\n')};
}

} // namespace

Command paymentsCommand() {
    return {.name = "payments",
            .operands = "QUERY",
            .summary = Tr::tr("List a reader's invoices, charges, refunds and disputes"),
            .options = {exportOption("export", Tr::tr("the list"))},
            .run = runPayments};
}

} // namespace readerdesk::cli
