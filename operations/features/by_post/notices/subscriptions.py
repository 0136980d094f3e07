"""The browsers in which an account has asked to be told when it is its move."""

from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from operations.models import PushSubscription
from tribes.errors import Refused
from tribes.models import Account

from .addresses import is_push_service

MOST_DEVICES = 10
AUTH_BYTES = 16


def _sign_in_mark(account: Account) -> str:
    return salted_hmac(__name__, account.get_session_auth_hash(), algorithm="sha256").hexdigest()


def subscriptions_of(account: Account) -> QuerySet[PushSubscription]:
    """A new password or personal link signs the other devices out, and so ends their subscriptions too."""
    return account.push_subscriptions.filter(sign_in_mark=_sign_in_mark(account))


def is_subscribed(account: Account, endpoint: str) -> bool:
    return subscriptions_of(account).filter(endpoint=endpoint).exists()


def unsubscribe(account_id: int | None, endpoint: str) -> None:
    PushSubscription.objects.filter(account=account_id, endpoint=endpoint).delete()


def _are_keys(p256dh: str, auth: str) -> bool:
    try:
        point, secret = (urlsafe_b64decode(key + "=" * (-len(key) % 4)) for key in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return len(secret) == AUTH_BYTES and len(p256dh) <= 88 and len(auth) <= 24


def subscribe(account: Account, endpoint: str, p256dh: str, auth: str) -> PushSubscription:
    """A browser belongs to the account that subscribed last. Beyond the limit, the oldest device goes."""
    if not is_push_service(endpoint):
        words = _(
            "This browser uses a push service that Insurgency does not know. "
            "Chrome, Safari, Firefox and Edge work."
        )
        raise Refused("unknown-push-service", words)
    if not _are_keys(p256dh, auth):
        raise Refused("bad-push-keys", _("The browser sent keys that cannot be used. Try again."))
    PushSubscription.objects.filter(endpoint=endpoint).exclude(account=account).delete()
    values = {"account": account, "p256dh": p256dh, "auth": auth, "sign_in_mark": _sign_in_mark(account)}
    subscription, _new = PushSubscription.objects.update_or_create(values, endpoint=endpoint)
    kept = list(subscriptions_of(account).order_by("-pk").values_list("pk", flat=True)[:MOST_DEVICES])
    account.push_subscriptions.exclude(pk__in=kept).delete()
    return subscription
