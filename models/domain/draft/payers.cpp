#include "models/domain/draft/payers.h"

namespace readerdesk {
namespace {

class PayerSearch {
public:
    PayerSearch(Layout& layout, const QList<SiteTable>& tables, const Sample& sample)
        : m_layout(&layout), m_tables(&tables), m_sample(&sample) {}

    bool run() {
        if (!(holderIsPayer() || throughLinks() || throughCustomer() || adopt(*m_layout->holder))) {
            return false;
        }
        findCustomers();
        const SiteColumn* owner = m_layout->owner.from.column;
        const bool tellsRowsApart = m_layout->at(Part::Subscription) && owner != nullptr && !owner->unique;
        m_layout->oneRowPerReader = !tellsRowsApart;
        return m_layout->holderIsReaders() || keyOf(*m_layout->holder) || owner->unique ||
               m_layout->at(Part::Subscription);
    }

private:
    Guess best(const SiteTable& table, Part part) const { return bestColumn(table, part, *m_sample); }

    /// The one-to-one link by which a profile or a customer's row extends a person's or a team's.
    TableLink extended(const SiteTable& table) const {
        for (const TableLink& link : linksFrom(table, *m_tables)) {
            const TableNature target = natureOf(*link.to.table);
            const bool belongs = link.from.column->unique || natureOf(table) == TableNature::Customers;
            if (belongs && natureOf(table) != TableNature::Teams &&
                (target == TableNature::Teams ||
                 (target == TableNature::People && best(*link.to.table, Part::Email)))) {
                return link;
            }
        }
        return {};
    }

    TeamMembers membersOf(const SiteTable& team) const {
        TeamMembers found;
        int foundWeight = 0;
        for (const SiteTable& table : *m_tables) {
            const NameWords name(table.name);
            const bool listsMembers = name.has("member|membership|seat|user|person|profile|staff|employee|role");
            const TableLink toTeam = listsMembers && natureOf(table) != TableNature::Unrelated && &table != &team
                                         ? linkBetween(table, team, *m_tables)
                                         : TableLink();
            if (!toTeam) {
                continue;
            }
            TeamMembers members{toTeam, {}, best(table, Part::Email)};
            for (const TableLink& link : linksFrom(table, *m_tables)) {
                const Guess email = best(*link.to.table, Part::Email);
                if (email && link.to.table != &team && !members.person && name.words().size() + !members.email > 1) {
                    members = {toTeam, link, email};
                }
            }
            const int weight = members.email ? 1 + int(bool(members.person)) + int(name.has("member|membership")) : 0;
            if (weight > foundWeight) {
                found = members;
                foundWeight = weight;
            }
        }
        return found;
    }

    /// Takes this table for the readers', if its rows can be found by an address.
    bool adopt(const SiteTable& table) {
        const Place key = keyOf(table);
        if (!key) {
            return false;
        }
        Guess email = best(table, Part::Email);
        const bool team = natureOf(table) == TableNature::Teams || !email || NameWords(table.name).endsWith("account");
        const TeamMembers members = team ? membersOf(table) : TeamMembers();
        TableLink emailLink;
        for (const TableLink& link : email || members.team ? QList<TableLink>() : linksFrom(table, *m_tables)) {
            if (!email && natureOf(*link.to.table) == TableNature::People &&
                natureOf(table) != TableNature::Subscriptions) {
                email = best(*link.to.table, Part::Email);
                emailLink = link;
            }
        }
        if (!email && !members.team) {
            return false;
        }
        m_layout->reader = {key, table.primaryKey.size() == 1 ? Ground::Key : Ground::Name, 1, {}};
        m_layout->email = email;
        m_layout->emailLink = emailLink;
        m_layout->members = members;
        m_layout->title = best(table, Part::Title);
        return true;
    }

    bool holderIsPayer() {
        const SiteTable& holder = *m_layout->holder;
        const TableNature nature = natureOf(holder);
        const bool hasOwnAddress = nature == TableNature::People && best(holder, Part::Email);
        const bool standsAlone =
            nature == TableNature::Teams || nature == TableNature::People
                ? !extended(holder)
                : nature == TableNature::Customers && !extended(holder) && best(holder, Part::Email);
        return (hasOwnAddress || standsAlone) && adopt(holder);
    }

    /// `link` leads from the holder to the readers' table, or to one that extends it.
    bool follow(const TableLink& link) {
        const SiteTable& target = *link.to.table;
        const bool hasOwnAddress = natureOf(target) == TableNature::People && best(target, Part::Email);
        const TableLink onward = hasOwnAddress ? TableLink() : extended(target);
        if (onward && onward.to == keyOf(*onward.to.table) && adopt(*onward.to.table)) {
            m_layout->ownerKey = onward.from == link.to ? link.from : onward.from;
        } else if (adopt(target)) {
            m_layout->ownerKey = link.to == keyOf(target) ? link.from : keyOf(target);
        } else {
            return false;
        }
        m_layout->owner = link;
        return true;
    }

    bool throughLinks() {
        const QList<TableLink> links = linksFrom(*m_layout->holder, *m_tables);
        return std::ranges::any_of(links, [&](const TableLink& link) {
            const TableNature nature = natureOf(*link.to.table);
            const Guess customer = m_layout->parts.value(Part::Customer);
            // A customer_id that holds cus_… leads to the column that holds the same, whatever its name suggests.
            const bool misleads = !link.declared && link.from == customer.place && customer.ground != Ground::Name &&
                                  link.to != best(*link.to.table, Part::Customer).place;
            if (nature == TableNature::Plans || nature == TableNature::Subscriptions || misleads || !follow(link)) {
                return false;
            }
            if (link.from == customer.place && link.to != best(*link.to.table, Part::Customer).place) {
                m_layout->parts.remove(Part::Customer);
            }
            return true;
        });
    }

    bool throughCustomer() {
        const Place customer = m_layout->at(Part::Customer);
        return customer && std::ranges::any_of(*m_tables, [&](const SiteTable& table) {
                   const bool eligible = &table != m_layout->holder && natureOf(table) != TableNature::Unrelated;
                   const Place same = eligible ? best(table, Part::Customer).place : Place();
                   return same && follow({customer, same, false});
               });
    }

    void findCustomers() {
        const SiteTable& readers = *m_layout->reader.place.table;
        m_layout->customer = best(readers, Part::Customer);
        if (m_layout->customer.weight > 1) {
            return;
        }
        int foundWeight = m_layout->customer.weight;
        for (const SiteTable& table : *m_tables) {
            const bool isHolder = &table == m_layout->holder;
            if (&table == &readers || natureOf(table) == TableNature::Unrelated) {
                continue;
            }
            const Guess customer = isHolder ? m_layout->parts.value(Part::Customer) : best(table, Part::Customer);
            const TableLink link = customer ? linkToReaders(table) : TableLink();
            // A table of customers also has those who never got a subscription's row.
            const int weight = customer.weight + (natureOf(table) == TableNature::Customers ? 10 : isHolder ? 0 : 1);
            if (link && weight > foundWeight) {
                m_layout->customer = {};
                m_layout->furtherCustomer = customer;
                m_layout->customerLink = link;
                foundWeight = weight;
            }
        }
    }

    TableLink linkToReaders(const SiteTable& table) const {
        const Place key = m_layout->reader.place;
        if (&table == m_layout->ownerKey.table) {
            return {m_layout->ownerKey, key, m_layout->owner.declared};
        }
        const TableLink link = linkBetween(table, *key.table, *m_tables);
        return link.to == key ? link : TableLink();
    }

    Layout* m_layout;
    const QList<SiteTable>* m_tables;
    const Sample* m_sample;
};

} // namespace

bool findPayers(Layout& layout, const QList<SiteTable>& tables, const Sample& sample) {
    return PayerSearch(layout, tables, sample).run();
}

} // namespace readerdesk
