"""Notices as web push. The `webpush` library encrypts and signs them."""

import json
import re
from base64 import urlsafe_b64encode
from datetime import timedelta
from textwrap import shorten
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from django.templatetags.static import static
from django.utils.crypto import salted_hmac
from webpush import WebPush
from webpush.types import WebPushSubscription

from insurgency.host.address import site_url
from insurgency.moments import moment_words
from operations.models import PushSubscription

from .addresses import is_push_service
from .calling import call
from .failures import Failure, FailureCause
from .wording import NoticeText, deadline_line

# Even at four bytes a character, these limits keep a message under push services' 4,096 bytes.
MAX_TITLE = 200
MAX_BODY = 600
# A push service keeps a message this long for a phone that is switched off.
KEPT_FOR = timedelta(days=3)
# Apple refuses a token that expires more than a day ahead. Half a day allows for a wrong clock.
SIGNED_FOR = timedelta(hours=12)


def _server_key() -> ec.EllipticCurvePrivateKey:
    """The key is derived from the installation's secret key, so there is nothing more to set or to keep."""
    digest = salted_hmac("web push", "server key", algorithm="sha256").digest()
    # Any number of 31 bytes is less than the order of the curve, and so is a valid key.
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


def public_key() -> str:
    """A browser subscribes with this key, and its push service then takes messages from this server alone."""
    point = _server_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def _contact() -> str:
    """Push services want a sender's address, and Apple refuses one whose host is no domain name."""
    host = urlsplit(site_url()).hostname or ""
    return f"insurgency@{host if re.search(r'[.][a-z][^.]*$', host) else 'example.org'}"


def payload(message: NoticeText, play_screen: str) -> bytes:
    """The service worker, static/js/app/worker.js, shows this as a notification."""
    deadline = [deadline_line(moment_words(message.deadline))] if message.deadline else []
    body = [shorten(" ".join(message.lines), MAX_BODY, placeholder=" …"), *deadline]
    fields = {"title": message.subject[:MAX_TITLE], "body": "\n".join(body), "path": play_screen}
    return json.dumps(fields | {"icon": static("img/icon-192.png")}, ensure_ascii=False).encode()


def send(to: PushSubscription, content: bytes) -> Failure | None:
    if not is_push_service(to.endpoint):
        return Failure(FailureCause.UNSUBSCRIBED)
    key = _server_key()
    sender = WebPush(
        private_key=key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        public_key=key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        subscriber=_contact(),
        ttl=int(KEPT_FOR.total_seconds()),
        expiration=int(SIGNED_FOR.total_seconds()),
    )
    receiver = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    sealed = sender.get(content, WebPushSubscription.model_validate(receiver))
    # Android holds back a message of normal urgency while the phone lies still.
    headers = {name: str(value) for name, value in sealed.headers.items()} | {"Urgency": "high"}
    reply = call("POST", to.endpoint, headers, sealed.encrypted)
    if reply.status in (404, 410):
        return Failure(FailureCause.UNSUBSCRIBED)
    return Failure(FailureCause.SIGNATURE) if reply.status in (401, 403) else reply.failure
