"""Connecting a Discord channel, and nudging the awaited. Neither is part of play, so neither is logged."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from insurgency.moments import moment_words
from operations.models import Notice, Webhook
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Seat
from tribes.viewers import Audience

from .outbox import awaited, tell
from .reading import webhook_of

HOURLY_TESTS = 10
BETWEEN_NUDGES = timedelta(days=1)


def touch_managers(game: Game) -> None:
    """Refresh the open pages of whoever runs the table, where the channel and its deliveries show."""
    game.touch(Audience.GM)
    if game.seat_rows().filter(organiser=True).exists():
        game.touch(Audience.PLAYERS)


def set_webhook(seat: Seat, address: str, language: str) -> None:
    """A blank address keeps the present one."""
    with acting(seat, policy.SET_NOTICES) as game:
        webhook = webhook_of(game.campaign) or Webhook(campaign=game.campaign)
        if not (address or webhook.address or webhook.channel):
            raise Refused("no-address", _("Paste the webhook's address."))
        if address and address != webhook.address:
            webhook.address, webhook.quiet_until = address, None
            webhook.channel, webhook.open_seats = "", False
        webhook.language = language
        webhook.save()
        touch_managers(game)


def set_bot_channel(seat: Seat, channel: str, language: str, open_seats: bool) -> None:
    """The bot's channel replaces any webhook."""
    with acting(seat, policy.SET_NOTICES) as game:
        others = Webhook.objects.filter(channel=channel).exclude(campaign=game.campaign)
        if others.filter(campaign__ended=False, campaign__deleted_at=None).exists():
            raise Refused(
                "channel-taken", _("This channel belongs to another campaign. Use another, or a thread.")
            )
        if open_seats:
            game.check(seat, policy.INVITE)
        others.delete()
        chosen = {"address": "", "channel": channel, "open_seats": open_seats, "quiet_until": None}
        Webhook.objects.update_or_create(chosen, chosen | {"language": language}, campaign=game.campaign)
        touch_managers(game)


def remove_webhook(seat: Seat) -> None:
    with acting(seat, policy.SET_NOTICES) as game:
        Webhook.objects.filter(campaign=game.campaign).delete()
        game.campaign.notices.filter(seat=None, state=Notice.State.WAITING).update(state=Notice.State.DROPPED)
        touch_managers(game)


def send_test(seat: Seat) -> None:
    with acting(seat, policy.SET_NOTICES) as game:
        campaign = game.campaign
        if not webhook_of(campaign):
            raise Refused("no-channel", _("Connect a channel first."))
        tests = campaign.notices.filter(kind=Notice.Kind.TEST)
        if tests.filter(state=Notice.State.WAITING).exists():
            return
        if tests.filter(created_at__gt=timezone.now() - timedelta(hours=1)).count() >= HOURLY_TESTS:
            raise Refused(
                "too-many-tests", _("You can send up to %(limit)s tests an hour."), limit=HOURLY_TESTS
            )
        tell(game, Notice.Kind.TEST, ())
        touch_managers(game)


def nudge_the_awaited(seat: Seat) -> list[Seat]:
    """Nudge whoever is awaited, and return the seats that neither mail nor push reaches."""
    with acting(seat, policy.NUDGE) as game:
        recent = timezone.now() - BETWEEN_NUDGES
        if last := game.campaign.notices.filter(kind=Notice.Kind.NUDGE, created_at__gt=recent).last():
            words = _("You can nudge once a day. The next time is %(when)s.")
            raise Refused("nudged-today", words, when=moment_words(last.created_at + BETWEEN_NUDGES))
        others = [each for each in awaited(game) if each.pk != seat.pk]
        notices = tell(game, Notice.Kind.NUDGE, others)
        if not notices:
            words = _("Nobody who is awaited has turned on notices, so you will have to tell them yourself.")
            raise Refused("nobody-to-nudge", words)
        reached = {notice.seat_id for notice in notices}
        return [each for each in others if each.pk not in reached]
