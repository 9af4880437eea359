#include "app/sandbox/demo/rehearsal.h"

#include "app/sandbox/http/client.h"

#include <stdexcept>

namespace readerdesk::sandbox {
namespace {

QString mendTrouble(World& world) {
    world.stripe().setEndpointEnabled(true);
    world.billing().setMode(BillingMode::Up);
    world.billing().setFate(Fate::Normal);
    return "Mended: Stripe delivers, and the site accepts and acts. What was lost is still lost.";
}

QString sendPing(World& world) {
    const int status = world.stripe().ping();
    return status == 0 ? "The ping did not reach the site."
                       : QString("The site answered the ping with %1.").arg(status);
}

HttpReply obey(World& world, const HttpRequest& request) {
    if (request.method == "POST" && request.path == "/mend") {
        return {.body = mendTrouble(world).toUtf8()};
    }
    if (request.method == "POST" && request.path == "/ping") {
        return {.body = sendPing(world).toUtf8()};
    }
    return {.status = 404, .body = "The orders are mend and ping."};
}

} // namespace

const QMap<QString, Trouble>& troublesByName() {
    static const QMap<QString, Trouble> troubles{{"not_delivering", Trouble::NotDelivering},
                                                 {"refusing", Trouble::Refusing},
                                                 {"unconfigured", Trouble::Unconfigured},
                                                 {"not_acting", Trouble::NotActing}};
    return troubles;
}

void causeTrouble(World& world, Trouble trouble) {
    switch (trouble) {
    case Trouble::NotDelivering: world.stripe().setEndpointEnabled(false); break;
    case Trouble::Refusing: world.billing().setMode(BillingMode::Refusing); break;
    case Trouble::Unconfigured: world.billing().setMode(BillingMode::Unconfigured); break;
    case Trouble::NotActing: world.billing().setFate(Fate::Raise); break;
    }
}

Rehearsal::Rehearsal(World& world) : m_server([&world](const HttpRequest& request) { return obey(world, request); }) {}

QString Rehearsal::tell(const QString& address, const QString& order) {
    const HttpReply reply = fetch("POST", address + '/' + order);
    if (reply.status != 200) {
        throw std::runtime_error(reply.status == 0 ? "No sandbox answers at " + address.toStdString()
                                                   : reply.body.toStdString());
    }
    return QString::fromUtf8(reply.body);
}

} // namespace readerdesk::sandbox
