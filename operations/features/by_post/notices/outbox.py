"""A notice is put in the outbox in the same transaction as the event that it tells of."""

from collections.abc import Iterable, Iterator
from functools import partial

from django.db.models import Exists, OuterRef

from insurgency import smtp
from insurgency.celery import app, nudge
from operations.events.happening import Happening
from operations.models import Notice, PushSubscription, Webhook
from operations.state.game import Game
from operations.state.situation import is_awaited
from tribes.models import Campaign, Seat

from .subscriptions import subscriptions_of

DELIVER = "background.deliver_notices"
# This query asks whether a campaign has any device for push, and whether it has a channel.
_WAYS = Campaign.with_partial.values_list(
    Exists(PushSubscription.objects.filter(account__seats__campaign=OuterRef("pk"))),
    Exists(Webhook.objects.filter(campaign=OuterRef("pk"))),
)


def ways_to(seat: Seat, with_push: bool) -> Iterator[tuple[Notice.Way, PushSubscription | None]]:
    """Yield each way by which the seat's holder can be reached now. A push has its device."""
    if (account := seat.account) and account.is_active and not seat.left_at:
        if smtp.is_configured() and account.wants_mail and (account.email or seat.earlier_mail):
            yield Notice.Way.MAIL, None
        if with_push:
            yield from ((Notice.Way.PUSH, device) for device in subscriptions_of(account))


def everyone(game: Game) -> Iterator[Seat]:
    """Yield the seats lazily, since at many tables no mail or push can reach anyone."""
    # A sandbox sends no notices, since its one user is looking at it already.
    if not game.campaign.sandbox:
        yield from game.seat_rows().select_related("account")


def awaited(game: Game) -> list[Seat]:
    return [seat for seat in everyone(game) if is_awaited(game.campaign, game.phase, seat)]


def tell(game: Game, kind: Notice.Kind, seats: Iterable[Seat], of: Happening | None = None) -> list[Notice]:
    """Write to these seats, by mail and by push, and to the campaign's channel."""
    campaign = game.campaign
    notice = partial(Notice, campaign=campaign, kind=kind, step=campaign.step)
    notices = []
    has_devices, has_channel = _WAYS.get(pk=campaign.pk)
    for seat in seats if has_devices or smtp.is_configured() else ():
        notices += [notice(seat=seat, way=way, subscription=to) for way, to in ways_to(seat, has_devices)]
    # What the players do among themselves is no news for a channel that the GM reads.
    if kind != Notice.Kind.OVERRULED and has_channel:
        notices.append(notice(way=Notice.Way.CHANNEL))
    if not notices:
        return []
    sequence = game.events().filter(kind=of.kind).values_list("sequence", flat=True).last() if of else None
    for each in notices:
        each.sequence = sequence
    Notice.objects.bulk_create(notices)
    nudge_delivery()
    return notices


def nudge_delivery() -> None:
    nudge(app.tasks[DELIVER])
