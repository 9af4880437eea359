#include "models/workflows/overview/overview.h"

#include "app/cli/command.h"
#include "models/wording/overview/figures.h"

namespace readerdesk::cli {
namespace {

QString commandBehind(FigureKind kind) {
    switch (kind) {
    case FigureKind::Delivery: return "health";
    case FigureKind::LockedOut: return "reconcile --recent";
    case FigureKind::Escalations: return "escalations";
    case FigureKind::Parked: return "parked";
    case FigureKind::Holds:
    case FigureKind::LastRun: break;
    }
    return "runs";
}

QJsonObject figureJson(const Figure& figure) {
    return {{"known", figure.asOf.has_value()},
            {"as_of", figure.asOf ? QJsonValue(isoText(*figure.asOf)) : QJsonValue()},
            {"tone", codeOf(figure.tone)},
            {"count", figure.count ? QJsonValue(*figure.count) : QJsonValue()},
            {"at_least", figure.atLeast},
            {"state", figure.state.isEmpty() ? QJsonValue() : QJsonValue(figure.state)},
            {"value", figure.value},
            {"detail", figure.detail},
            {"command", commandBehind(figure.kind)}};
}

Answer giveOverview(const Arguments& /*arguments*/, workflows::Context& context) {
    const Instant began = context.now();
    QList<Figure> figures = workflows::readLedgerFigures(context);
    figures += workflows::readSiteFigures(context);
    figures += workflows::readStripeFigures(context);
    std::ranges::sort(figures, {}, &Figure::kind);

    Answer answer{.text = asOfText(began, began, Zone::Utc)};
    for (const Figure& figure : std::as_const(figures)) {
        answer.json[codeOf(figure.kind)] = figureJson(figure);
        answer.text += QString("\n\n%1 %2: %3  (readerdesk %4)\n  %5")
                           .arg(figure.needsAttention() ? QString("!") : QString(" "), labelOf(figure.kind),
                                figure.value, commandBehind(figure.kind), figure.detail);
    }
    answer.status = std::ranges::any_of(figures, &Figure::needsAttention) ? needsAttention : 0;
    return answer;
}

} // namespace

Command overviewCommand() {
    return {.name = "overview",
            .summary = Tr::tr("Say whether anything is wrong: delivery, lockouts, escalations, parked rows and runs"),
            .run = giveOverview};
}

} // namespace readerdesk::cli
