#pragma once

#include <QMessageAuthenticationCode>

namespace readerdesk::sandbox {

/// The value of a delivery's Stripe-Signature header, made at `time` in Unix seconds.
inline QString stripeSignature(const QByteArray& body, const QString& secret, qint64 time) {
    const QByteArray stamp = QByteArray::number(time);
    const QByteArray mac =
        QMessageAuthenticationCode::hash(stamp + '.' + body, secret.toUtf8(), QCryptographicHash::Sha256);
    return "t=" + stamp + ",v1=" + mac.toHex();
}

} // namespace readerdesk::sandbox
