"""Ways into a seat from outside the pages: tokens for the API, and a Discord user's link."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from operations.state import policy
from operations.state.game import acting
from tribes.errors import Refused
from tribes.models import Account, Seat, SeatKey

Kind = SeatKey.Kind

MAX_TOKENS = 10
CODE_LIFETIME = timedelta(minutes=15)
# The alphabet leaves out signs that look alike.
_CODE_SIGNS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def digest(secret: str) -> str:
    """A quick hash is enough, since the secret is long and random."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def live_keys(kind: Kind) -> QuerySet[SeatKey]:
    keys = SeatKey.objects.filter(kind=kind, revoked_at=None, holder=F("seat__account"), role=F("seat__role"))
    keys = keys.filter(holder__is_active=True, seat__left_at=None, seat__campaign__deleted_at=None)
    return keys.select_related("seat__campaign", "holder").order_by("pk")


def keys_of(seat: Seat, kind: Kind) -> QuerySet[SeatKey]:
    return live_keys(kind).filter(seat=seat)


def _add_key(seat: Seat, key: SeatKey) -> None:
    key.seat, key.holder, key.role = seat, Account.objects.get(seats=seat), seat.role
    key.save()


def _revoke(keys: QuerySet[SeatKey]) -> int:
    return keys.filter(revoked_at=None).update(revoked_at=timezone.now())


def revoke_keys_of(*seats: Seat) -> None:
    """Revoke keys when a seat changes holder or role, or they would work again if it changed back."""
    _revoke(SeatKey.objects.filter(seat__in=seats))


def make_token(seat: Seat, label: str = "", read_only: bool = False) -> str:
    with acting(seat, policy.MAKE_KEYS):
        if keys_of(seat, Kind.TOKEN).count() >= MAX_TOKENS:
            words = _("A seat can have %(limit)s tokens at most. Revoke one first.")
            raise Refused("too-many-tokens", words, limit=MAX_TOKENS)
        token = f"ins_{secrets.token_urlsafe(30)}"
        _add_key(seat, SeatKey(kind=Kind.TOKEN, secret=digest(token), label=label, read_only=read_only))
        return token


def find_token(token: str) -> SeatKey | None:
    return live_keys(Kind.TOKEN).filter(secret=digest(token)).first()


def revoke_key(seat: Seat, secret: str) -> None:
    with acting(seat, policy.MAKE_KEYS):
        _revoke(seat.keys.filter(secret=secret))


def make_code(seat: Seat) -> str:
    """A new code replaces any earlier one."""
    with acting(seat, policy.MAKE_KEYS):
        seat.keys.filter(kind=Kind.CODE).delete()
        code = "".join(secrets.choice(_CODE_SIGNS) for _place in range(12))
        _add_key(seat, SeatKey(kind=Kind.CODE, secret=digest(code)))
        return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def open_codes() -> QuerySet[SeatKey]:
    return live_keys(Kind.CODE).filter(created_at__gt=timezone.now() - CODE_LIFETIME)


def has_open_code(seat: Seat) -> bool:
    return open_codes().filter(seat=seat).exists()


def _number_for(claim: SeatKey) -> str:
    mac = salted_hmac(__name__, f"{claim.pk} {claim.secret}", algorithm="sha256")
    return f"{int(mac.hexdigest(), 16) % 10**6:06}"


def redeem_code(typed: str, user_id: str, user_name: str) -> str:
    """Turn a code into this Discord user's claim, and return the number that confirms the claim.

    The code alone links nobody, because it may have been posted in a channel by mistake.
    """
    codes = open_codes().filter(secret=digest("".join(filter(str.isalnum, typed)).upper()))
    # If two people redeem a code at once, only one of their updates finds it.
    if (key := codes.first()) and codes.update(secret=user_id, label=user_name[:60]):
        key.secret = user_id
        return _number_for(key)
    raise Refused(
        "no-such-code", _("That code is wrong, used or too old. Get a new one at the table's page.")
    )


def confirm_code(seat: Seat, typed: str) -> None:
    """Link the Discord user to whom the bot told this number."""
    with acting(seat, policy.MAKE_KEYS):
        claim = open_codes().filter(seat=seat).exclude(label="").first()
        if claim is None or "".join(filter(str.isdigit, typed)) != _number_for(claim):
            words = _("That is not the number that the bot told you. Check it, or get a new code.")
            raise Refused("wrong-number", words)
        link_discord_user(claim.seat, claim.secret, claim.label)
        claim.delete()


def link_discord_user(seat: Seat, user_id: str, user_name: str) -> None:
    """A seat has one Discord user, and a Discord user has one seat in a campaign."""
    links = SeatKey.objects.filter(kind=Kind.DISCORD, seat__campaign=seat.campaign_id)
    _revoke(links.filter(secret=user_id) | links.filter(seat=seat))
    _add_key(seat, SeatKey(kind=Kind.DISCORD, secret=user_id, label=user_name[:60]))
