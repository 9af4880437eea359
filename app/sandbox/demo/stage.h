#pragma once

#include "app/sandbox/demo/demo.h"

#include <QRandomGenerator>

namespace readerdesk::sandbox {

/// What the demo's scripts share: people with names, and their ordinary paid months.
class Stage {
public:
    /// Nothing reached billing between these two moments.
    static constexpr Ago outageStart = 2 * day + 100 * minute, outageEnd = 2 * day;

    /// When a trouble that lasts until now began.
    static constexpr Ago troubleStart = 70 * minute;

    Stage(World& scripted, std::optional<Trouble> trouble) : world(scripted), m_trouble(trouble) {}

    /// A reader with a made-up name and address.
    Reader person();
    /// A reader who is listed among the addresses to try.
    Reader featured(const DemoCase& listing, const ReaderOptions& options = {});

    /// Subscribes and pays, then renews `renewals` times, so that the current period began `periodStart` ago.
    Subscription subscriber(const Reader& reader, Ago periodStart, int renewals,
                            const QString& price = "price_digital");
    /// A monthly subscriber of some months whose latest renewal, `ago`, met `fate`. Its invoice was paid.
    Lapse renewal(const Reader& reader, Ago ago, Fate fate);
    /// Pays the current period's invoice.
    Event pay(const Subscription& subscription, Ago ago, Fate fate = Fate::Normal);

    int random(int below) { return m_random.bounded(below); }
    Ago between(Ago newest, Ago oldest) { return newest + Ago(random(int((oldest - newest).count()))); }

    World& world;
    Demo demo;

private:
    /// Plays one event with `fate`, unless it falls in the outage or the trouble.
    Event play(Ago ago, Fate fate, const std::function<Event(Fate)>& script);
    Event renewAt(const Subscription& subscription, Ago ago, Fate fate);

    std::optional<Trouble> m_trouble;
    QRandomGenerator m_random{1851};
    int m_people = 0;
};

/// The readers to whom nothing went wrong.
void playCrowd(Stage& stage);
/// Trouble that many share: the outage, the trickle, parked rows.
void playIncidents(Stage& stage);
/// One reader for each cause and flag.
void playCases(Stage& stage);
/// In its place on any other site than billing.
void playCasesOfAnySite(Stage& stage);
/// One reader for each thing that can become of a payment.
void playMoney(Stage& stage);
/// Renewals that meet the stage's trouble, so that readers are locked out by it.
void playTroubledHour(Stage& stage);
/// Unsubscribes the endpoint from cancellations, so it comes after all others.
void playUnsentCancellations(Stage& stage);

} // namespace readerdesk::sandbox
