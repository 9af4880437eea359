#include "models/wording/reader/parse_query.h"

#include "models/core/failure.h"
#include "models/core/text.h"

namespace readerdesk {

void refuseOverlongQuery(const QString& pasted) {
    if (pasted.size() > maxQueryLength) {
        throw Failure(
            FailureCode::QueryTooLong,
            Tr::tr("That is more than %1 characters. Paste only the part about the reader.").arg(maxQueryLength));
    }
}

QList<Query> parseQueries(const QString& pasted) {
    refuseOverlongQuery(pasted);
    QList<Query> found = queriesIn(pasted);
    if (found.isEmpty()) {
        throw Failure(FailureCode::NoSuchReader,
                      Tr::tr("There is nothing to look for in that text. Give an email address, a name, a number from "
                             "a receipt, a card's last four digits, a Stripe id or link, or the site's id."));
    }
    if (found.size() > maxQueryTerms) {
        throw wrongUsage(Tr::tr("That text holds more than %1 addresses and ids. Paste only the part about the reader.")
                             .arg(maxQueryTerms));
    }
    return found;
}

QString parseId(const QString& pasted, Query::Kind kind) {
    refuseOverlongQuery(pasted);
    const QList<Query> found = queriesIn(pasted);
    if (found.size() == 1 && found.first().kind == kind) {
        return found.first().value;
    }
    throw wrongUsage(Tr::tr("Expected one id that starts with %1_, or its dashboard link.").arg(codeOf(kind)));
}

} // namespace readerdesk
