"""Which channel serves a campaign, who sits behind a Discord user, and how recent notices have fared."""

from collections.abc import Sequence

from django.db.models import Q

from operations.models import Notice, Webhook
from operations.play.keys import Kind, live_keys
from tribes.models import Campaign, Seat

from .failures import FailureCause

SHOWN = 15


def webhook_of(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign).first()


def has_open_seats(campaign: Campaign) -> bool:
    """Say whether anyone in the campaign's channel may take a player's seat."""
    return Webhook.objects.filter(campaign=campaign, open_seats=True).exists()


def campaign_in(channels: Sequence[str]) -> Campaign | None:
    """Return the campaign of the first of these channels in which the bot serves one."""
    served = Webhook.objects.filter(channel__in=channels, campaign__deleted_at=None)
    by_channel = {each.channel: each.campaign for each in served.select_related("campaign")}
    return next((by_channel[channel] for channel in channels if channel in by_channel), None)


def linked_seat(user_id: str, campaign: Campaign | None) -> Seat | None:
    """Return a Discord user's seat in this campaign or, with no campaign, the seat that they linked last."""
    links = live_keys(Kind.DISCORD).filter(secret=user_id)
    link = (links.filter(seat__campaign=campaign) if campaign else links).last()
    return link.seat if link else None


def recent_deliveries(campaign: Campaign) -> list[tuple[Notice, str]]:
    """List the channel's notices, and those by mail or push that failed, each with its trouble in words."""
    notices = campaign.notices.filter(Q(seat=None) | ~Q(cause="")).exclude(state=Notice.State.DROPPED)
    # Even a failed notice of this kind would tell the GM of the players' plan.
    notices = notices.exclude(kind=Notice.Kind.OVERRULED)
    return [
        (notice, str(FailureCause(notice.cause).label) if notice.cause else "")
        for notice in notices.select_related("seat").reverse()[:SHOWN]
    ]
