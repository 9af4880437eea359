#include "app/sandbox/demo/stage.h"

#include <QRegularExpression>

namespace readerdesk::sandbox {

Reader Stage::person() {
    // The two lengths share no factor, so no pair comes twice before all have come.
    static const QStringList given =
        QString("Amara Bruno Chloé Dmitri Elif Farid Greta Hiro Inès Jonas Keisha Luca Mei Nikhil Olga Pablo Quinn "
                "Rania Sven Tomás Uma Viktor Wanjiru Xavier Yuki Zoë Aoife Kwame Leila")
            .split(' ');
    static const QStringList family =
        QString("Okafor Lindqvist Moreau Tanaka Novák Haddad O'Brien Silva Kowalski Nguyen Müller Patel Rossi Jansen "
                "Mensah García Fraser Yilmaz Chen Dubois Ivanova Kamau Berg Costa Walsh Sato Rahman Meyer Park Adeyemi "
                "Brennan")
            .split(' ');
    static const QStringList domains{"example.test", "post.example.test", "inbox.example.test", "campus.example.test"};
    static const QStringList separators{".", ".", "_", ""};
    static const QRegularExpression notALetter("[^A-Za-z]");
    const auto plain = [](const QString& name) {
        return name.normalized(QString::NormalizationForm_D).remove(notALetter);
    };

    const QString& first = given[m_people % given.size()];
    const QString& last = family[m_people % family.size()];
    ++m_people;
    const QString& separator = separators[random(int(separators.size()))];
    const QString address = plain(first) + separator + plain(last) + '@' + domains[random(int(domains.size()))];
    const bool keepsCapitals = random(12) == 0;
    Reader reader = world.reader(keepsCapitals ? address : address.toLower());
    world.stripe().update(reader.stripeId, {{"name", first + ' ' + last}});
    return reader;
}

Reader Stage::featured(const DemoCase& listing, const ReaderOptions& options) {
    demo.cases << listing;
    return world.reader(listing.email, options);
}

Event Stage::play(Ago ago, Fate fate, const std::function<Event(Fate)>& script) {
    if (m_trouble && ago < troubleStart) {
        return script(m_trouble == Trouble::NotActing ? Fate::Raise : Fate::Lost);
    }
    if (ago > outageStart || ago < outageEnd) {
        return script(fate);
    }
    demo.outage << script(Fate::Lost);
    return demo.outage.last();
}

Event Stage::pay(const Subscription& subscription, Ago ago, Fate fate) {
    return play(ago, fate, [&](Fate met) { return world.invoice(subscription, ago, met); });
}

Event Stage::renewAt(const Subscription& subscription, Ago ago, Fate fate) {
    Event turn = play(ago, fate, [&](Fate met) { return world.turnPeriod(subscription, met); });
    if (ago > hour) {
        pay(subscription, ago - hour);
    }
    return turn;
}

Subscription Stage::subscriber(const Reader& reader, Ago periodStart, int renewals, const QString& price) {
    const Ago length = price == "price_annual" ? year : month;
    const Ago start = periodStart + renewals * length;
    Subscription subscription;
    play(start, Fate::Normal, [&](Fate met) {
        subscription = world.subscribe(reader, start, {.prices = {price}, .fate = met});
        return subscription.created;
    });
    pay(subscription, start - 3 * second);
    for (int done = 1; done <= renewals; ++done) {
        renewAt(subscription, start - done * length, Fate::Normal);
    }
    return subscription;
}

Lapse Stage::renewal(const Reader& reader, Ago ago, Fate fate) {
    const Subscription subscription = subscriber(reader, ago + month, 2);
    return {reader, subscription, renewAt(subscription, ago, fate)};
}

} // namespace readerdesk::sandbox
