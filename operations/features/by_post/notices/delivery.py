"""A notice's way through the outbox: due, claimed by one worker, written, and settled."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone, translation

from insurgency.moments import zones
from operations.models import Notice, PushSubscription, Webhook
from operations.play.keys import Kind, live_keys
from operations.state.game import play
from tribes.models import Seat

from . import discord, mail, push
from .failures import Failure, FailureCause
from .outbox import ways_to
from .reading import webhook_of
from .services import touch_managers
from .wording import compose

logger = logging.getLogger(__name__)

Outcome = Failure | discord.Opened | None
# A `Send` only talks to the receiver, since it runs in a thread with no database or language.
Send = Callable[[], Outcome]

# A claim that is not settled within this time belonged to a worker that died.
LEASE = timedelta(minutes=5)
FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=3)
KEPT_FOR = timedelta(days=30)


def due() -> QuerySet[Notice]:
    """Only each receiver's oldest notice is due, so that they arrive in order. A test need not wait."""
    now = timezone.now()
    waiting = Notice.objects.filter(state=Notice.State.WAITING).annotate(
        receiver=Coalesce("subscription", "seat", 0, output_field=BigIntegerField())
    )
    earlier = waiting.filter(
        campaign=OuterRef("campaign"),
        way=OuterRef("way"),
        receiver=OuterRef("receiver"),
        pk__lt=OuterRef("pk"),
    )
    paused = Webhook.objects.filter(campaign=OuterRef("campaign"), quiet_until__gt=now)
    return waiting.filter(
        Q(kind=Notice.Kind.TEST) | ~Exists(earlier), Q(seat__isnull=False) | ~Exists(paused), due_at__lte=now
    )


def _waiting(wait: timedelta) -> dict[str, datetime]:
    now = timezone.now()
    return {"waits_since": now, "due_at": now + wait}


def follow_the_clock_back() -> None:
    """Restart waits that began in the future, which happens when the host's clock is set back."""
    for notice in Notice.objects.filter(state=Notice.State.WAITING, waits_since__gt=timezone.now()):
        anew = _waiting(notice.due_at - notice.waits_since)
        if _as_found(notice).filter(due_at=notice.due_at).update(**anew):
            paused = Webhook.objects.filter(campaign=notice.campaign_id, quiet_until=notice.due_at)
            paused.update(quiet_until=anew["due_at"])


def _as_found(notice: Notice) -> QuerySet[Notice]:
    """Select the notice only if no other worker has claimed or settled it since it was read."""
    return Notice.objects.filter(pk=notice.pk, state=Notice.State.WAITING, attempts=notice.attempts)


def claim_next(way: Notice.Way) -> Notice | None:
    """Claim a due notice. If several workers find the same one, only one of them wins the update."""
    while notice := due().filter(way=way).first():
        if _as_found(notice).update(attempts=F("attempts") + 1, **_waiting(LEASE)):
            notice.attempts += 1
            return notice
    return None


def prepare(notice: Notice) -> Send | None:
    """Return the call that sends a notice, or None if the notice is no longer to be sent."""
    if notice.campaign.deleted_at or notice.created_at < timezone.now() - GIVE_UP_AFTER:
        return None
    return _for_the_seat(notice, notice.seat) if notice.seat else _for_the_channel(notice)


def _for_the_channel(notice: Notice) -> Send | None:
    webhook = webhook_of(notice.campaign)
    if webhook is None:
        return None
    with translation.override(webhook.language), timezone.override(None):
        message = compose(notice)
        if message is None:
            return None
        users = live_keys(Kind.DISCORD).filter(seat__in=message.awaited).values_list("secret", flat=True)
        post = discord.post_of(message, list(users))
    if webhook.channel:
        return partial(discord.send_as_bot, webhook.channel, post)
    return partial(discord.send, webhook.address, post, notice.campaign.name)


def _for_the_seat(notice: Notice, seat: Seat) -> Send | None:
    account, device = seat.account, notice.subscription
    if account is None or (Notice.Way(notice.way), device) not in ways_to(seat, with_push=device is not None):
        return None
    zone = account.time_zone if account.time_zone in zones() else None
    with translation.override(account.language or settings.LANGUAGE_CODE), timezone.override(zone):
        if (message := compose(notice)) is None:
            return None
        if device:
            return partial(push.send, device, push.payload(message, notice.campaign.get_absolute_url()))
        # News of the seat itself is for whoever held it before, as someone else may have taken it.
        earlier = seat.earlier_mail if notice.kind == Notice.Kind.SEAT else ""
        return partial(mail.send, mail.letter(message, earlier or account.email or seat.earlier_mail))


def drop(notice: Notice) -> None:
    # A notice that grew stale because it could not be delivered stays on the GM's list of failures.
    _finish(notice, state=Notice.State.FAILED if notice.cause else Notice.State.DROPPED)


def settle(notice: Notice, outcome: Outcome) -> None:
    if isinstance(outcome, discord.Opened):
        Webhook.objects.filter(campaign=notice.campaign_id, address=outcome.forum).update(
            address=outcome.thread
        )
    if isinstance(outcome, Failure):
        _fail(notice, outcome)
    else:
        _finish(notice, state=Notice.State.SENT, cause="")


def _fail(notice: Notice, failure: Failure) -> None:
    logger.warning("Campaign %s: %s was not delivered (%s).", notice.campaign_id, notice, failure.cause.value)
    wait = failure.pause or min(LONGEST_RETRY, FIRST_RETRY * 2 ** min(notice.attempts - 1, 10))
    again = _waiting(wait)
    if failure.cause == FailureCause.UNSUBSCRIBED:
        PushSubscription.objects.filter(notices=notice).delete()
    if failure.pause and notice.way == Notice.Way.CHANNEL:
        Webhook.objects.filter(campaign=notice.campaign_id).update(quiet_until=again["due_at"])
    # A failed test is not retried, since its sender is waiting for the answer.
    final = failure.final or (notice.kind == Notice.Kind.TEST and not failure.pause)
    state = Notice.State.FAILED if final else Notice.State.WAITING
    _finish(notice, state=state, cause=failure.cause, **again)


def _finish(notice: Notice, **columns: object) -> None:
    if _as_found(notice).update(**columns) and notice.kind == Notice.Kind.TEST:
        with play(notice.campaign_id) as game:
            touch_managers(game)


def prune() -> None:
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    # The check comes first, since even deleting nothing takes SQLite's one write lock.
    if old.exists():
        old.delete()
