#include "models/wording/reader/parse_link.h"

#include "models/core/failure.h"
#include "models/core/text.h"
#include "models/wording/reader/parse_query.h"

#include <QRegularExpression>
#include <QUrl>

namespace readerdesk {
namespace {

/// By hand, since QUrl would take an address for a login and a host.
QString queryInLink(QString link) {
    static const QRegularExpression start("^readerdesk:/*(?:reader(?:/+|$))?",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression end("/*(?:[?#](?!.*(?:@|%40)).*)?$");
    static const QRegularExpression splitAddress(R"(^[\w.+-]+(?: [\w.+-]+)+@[\w.-]+$)");
    link.remove(start).remove(end);
    // Form encoding writes a space as +, but in an address + is itself.
    if (!link.contains('@') && !link.contains(u"%40") && !link.contains(u"%2540")) {
        link.replace('+', ' ');
    }
    QString query = QUrl::fromPercentEncoding(link.toUtf8()).trimmed();
    // What follows a + that was turned into a space on the way could be someone else's address.
    return splitAddress.match(query).hasMatch() ? query.replace(' ', '+') : query;
}

} // namespace

bool isDeskLink(const QString& text) {
    return text.trimmed().startsWith(u"readerdesk:", Qt::CaseInsensitive);
}

QString queryToOpen(const QString& linkOrQuery) {
    if (!isDeskLink(linkOrQuery)) {
        refuseOverlongQuery(linkOrQuery);
        return linkOrQuery.trimmed();
    }
    if (linkOrQuery.size() > maxLinkLength) {
        throw Failure(FailureCode::QueryTooLong,
                      Tr::tr("The link is longer than %L1 characters. It should hold only the reader's address or id.")
                          .arg(maxLinkLength));
    }
    QString query = queryInLink(linkOrQuery.trimmed());
    if (query.isEmpty() || query.startsWith('{')) {
        throw wrongUsage(Tr::tr("The link names nobody: the help desk did not fill in the reader's address. It should "
                                "look like readerdesk://reader/ada@example.test."));
    }
    return query;
}

} // namespace readerdesk
