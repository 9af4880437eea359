#include "ui/reader/search_sheets.h"

#include "models/core/text.h"
#include "models/domain/reader/query.h"
#include "models/wording/reader/candidate_text.h"
#include "models/wording/source/fields.h"
#include "models/wording/times.h"
#include "ui/reader/link_button.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/table_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>

namespace readerdesk::ui {
namespace {

QString shortcutText(QKeyCombination keys) {
    return QKeySequence(keys).toString(QKeySequence::NativeText);
}

items::Column<QJsonObject> candidateColumn(const QString& key, const QString& title, int width) {
    return {.key = key,
            .title = title,
            .text = [key](const QJsonObject& candidate) { return candidate[key].toString(); },
            .width = width};
}

Sheet::Facts stripeOnlyFacts(const QJsonValue& customer, Zone zone) {
    Sheet::Facts facts{{Tr::tr("Customer"), customer["id"].toString()}, {Tr::tr("Name"), customer["name"].toString()}};
    const QJsonArray subscriptions = customer["subscriptions"].toArray();
    for (const QJsonValue each : subscriptions) {
        QString text = Tr::tr("%1, %2").arg(each["plan"].toString(), statusText(each["status"].toString()));
        if (const MaybeInstant end = instantFromJson(each["period_end"]); end && each["status"] != "canceled") {
            text = Tr::tr("%1 until %2").arg(text, dayText(*end, zone));
        }
        facts.append({Tr::tr("Subscription"), Tr::tr("%1 (%2)").arg(text, each["id"].toString())});
    }
    if (subscriptions.isEmpty()) {
        facts.append({Tr::tr("Subscription"), Tr::tr("none")});
    }
    return facts;
}

QWidget* stripeOnlyDetails(Workspace& workspace, const QJsonValue& customer) {
    auto* holder = new QWidget;
    (new QVBoxLayout(holder))->setContentsMargins({});
    const auto fill = [&workspace, holder, customer] {
        delete holder->findChild<Sheet*>();
        auto* details = new Sheet;
        details->addFacts(stripeOnlyFacts(customer, workspace.zone()));
        holder->layout()->addWidget(details);
    };
    QObject::connect(&workspace, &Workspace::zoneChanged, holder, fill);
    fill();
    return holder;
}

} // namespace

Sheet* welcomeSheet() {
    auto* sheet = new Sheet;
    sheet->addHeading(Tr::tr("Who is the ticket about?"), 1.7);
    sheet->addText(Tr::tr("Paste what it holds into the search box. You will see whether the reader has access, "
                          "whether they should, why, and what to do next. Looking a reader up changes nothing."));
    const QList<Sheet*> cards = sheet->addCards(2);
    cards.first()->addHeading(Tr::tr("What you can paste"));
    cards.first()->addFacts({{Tr::tr("A ticket"), Tr::tr("All of it, or just an address")},
                             {Tr::tr("A receipt"), Tr::tr("Its invoice or receipt number")},
                             {Tr::tr("A guess"), Tr::tr("A name, or a card's last four digits")},
                             {Tr::tr("Stripe"), Tr::tr("Any id, or a link to the dashboard")},
                             {Tr::tr("The site"), Tr::tr("Its own id for a reader")}});
    cards.last()->addHeading(Tr::tr("Keys"));
    cards.last()->addFacts({{shortcutText(Qt::CTRL | Qt::Key_K), Tr::tr("Search")},
                            {shortcutText(Qt::CTRL | Qt::Key_Return), Tr::tr("Preview the next step")},
                            {shortcutText(Qt::CTRL | Qt::SHIFT | Qt::Key_C), Tr::tr("Write a reply")},
                            {shortcutText(Qt::CTRL | Qt::SHIFT | Qt::Key_N), Tr::tr("Add a note")},
                            {shortcutText(Qt::CTRL | Qt::SHIFT | Qt::Key_E), Tr::tr("Escalate")},
                            {shortcutText(Qt::CTRL | Qt::Key_T), Tr::tr("Go to the timeline")},
                            {shortcutText(Qt::CTRL | Qt::Key_P), Tr::tr("Go to the payments")},
                            {shortcutText(Qt::Key_F5), Tr::tr("Check again")}});
    return sheet;
}

Sheet* candidatesSheet(Workspace& workspace, const Failure& failure) {
    const QJsonArray candidates = failure.details["candidates"].toArray();
    auto* sheet = new Sheet;
    sheet->addHeading(
        failure.code == FailureCode::NoSuchReader ? Tr::tr("Nobody has that address") : Tr::tr("Who is meant?"), 1.5);
    sheet->addText(failure.message);
    sheet->addAside(Tr::tr("If you cannot tell which, search for the number on the reader's receipt."));

    auto* model = new items::ListModel<QJsonObject>(
        {candidateColumn("email", Tr::tr("Email"), 26),
         candidateColumn("plan", Tr::tr("Plan"), 14),
         {.key = "has_access",
          .title = Tr::tr("Access"),
          .text = candidateAccessText,
          .tone = [](const QJsonObject& each) { return each["has_access"].toBool() ? Tone::Good : Tone::Neutral; },
          .width = 11},
         {.key = "last_payment", .title = Tr::tr("Last payment"), .width = 19, .sentence = lastPaymentText},
         candidateColumn("stripe_customer", Tr::tr("Stripe customer"), 18)},
        sheet);
    QList<QJsonObject> rows;
    for (const QJsonValue candidate : candidates) {
        rows.append(candidate.toObject());
    }
    model->setRows(rows);
    auto* table = new TableView(workspace, model, "candidates", Tr::tr("Matching readers"));
    table->setSelectionMode(QTableView::SingleSelection);
    table->selectRow(0);
    QPushButton* open = button("openCandidate", Tr::tr("Open this reader"));
    const auto openCurrent = [&workspace, model, table] {
        if (table->currentRow() >= 0) {
            workspace.openReader(queryFor(ReaderId(model->at(table->currentRow())["id"].toString())));
        }
    };
    QObject::connect(table, &TableView::rowActivated, sheet, openCurrent);
    QObject::connect(open, &QPushButton::clicked, sheet, openCurrent);
    sheet->add(table);
    sheet->add(open, Qt::AlignLeft);

    return sheet;
}

Sheet* stripeOnlySheet(Workspace& workspace, const Failure& failure) {
    auto* sheet = new Sheet;
    sheet->addHeading(Tr::tr("Known to Stripe, but not to the site"), 1.5);
    sheet->addText(Tr::tr("Open the customer whom the ticket is about."));
    sheet->addAside(failure.message);
    for (const QJsonValue customer : failure.details["stripe_customers"].toArray()) {
        QPushButton* open = button("openCustomer", Tr::tr("Open this customer"));
        QObject::connect(open, &QPushButton::clicked, sheet,
                         [&workspace, id = customer["id"].toString()] { workspace.openReader(id); });
        addCustomerCard(workspace, sheet, customer)->add(open, Qt::AlignLeft);
    }
    return sheet;
}

Sheet* addCustomerCard(Workspace& workspace, Sheet* sheet, const QJsonValue& customer) {
    const QString id = customer["id"].toString();
    Sheet* card = sheet->addCard();
    card->addHeading(customer["email"].toString());
    card->add(stripeOnlyDetails(workspace, customer));
    card->add(new LinkButton("copyCustomer", Tr::tr("Copy the customer's id"), [&workspace, id] {
        QApplication::clipboard()->setText(id);
        workspace.say(Tr::tr("Copied"));
    }));
    card->add(stripeLink(Tr::tr("Open in Stripe"), id,
                         {workspace.isLive(), workspace.session()->stripe.account().value_or(QString())}));
    return card;
}

} // namespace readerdesk::ui
