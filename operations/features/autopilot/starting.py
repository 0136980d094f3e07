"""Campaigns that begin with one side on autopilot."""

from random import SystemRandom

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from insurgency.rules import DEFAULT_RULESET
from operations.features.archive.exporting import export
from operations.features.archive.importing import importing
from operations.features.archive.sections import Sight
from operations.play.campaigns import require_room_for_a_campaign, start_campaign, with_full_capacity
from operations.play.invitations import join, link_to_seat
from operations.play.seats import add_seat
from operations.state import policy
from operations.state.game import acting, play
from tribes.models import Account, Autopilot, Campaign, Role, Seat

from .drafting import ask_for_plans
from .services import set_autopilot

# Drawn for each solo game, since anyone can look up the default and count the Watchers down.
SOLO_CAPACITY = range(85, 116)


@transaction.atomic
def start_solo(account: Account, full_capacity: int | None = None) -> Campaign:
    """A campaign with no GM. The account organises it, and can invite more players."""
    require_room_for_a_campaign(account)
    ruleset = with_full_capacity(DEFAULT_RULESET, full_capacity or SystemRandom().choice(SOLO_CAPACITY))
    campaign = start_campaign(_("Alone against the Watchers"), None, ruleset)
    add_seat(campaign, account, Role.PLAYER, organiser=True)
    with play(campaign.pk) as game:
        game.campaign.keeps_records_itself = True
        set_autopilot(game, Role.GM, Autopilot.ALWAYS)
    return game.campaign


def start_rehearsal(gm: Seat, account: Account) -> Campaign:
    """A copy of the campaign as its GM knows it, in which the advisor plays the Resistance."""
    with acting(gm, policy.REHEARSE):
        require_room_for_a_campaign(account)
    with importing(export(gm.campaign_id, Sight.GM)) as copy:
        copy.seats.filter(left_at=None).exclude(role=Role.GM).update(left_at=timezone.now())
        copy.rounds.update(deadline=None)
        join(link_to_seat(copy.seats.get(role=Role.GM, left_at=None)), account)
        with play(copy.pk) as game:
            game.campaign.name = (_("Rehearsal: %(name)s") % {"name": copy.name})[:80]
            game.campaign.created_at, game.campaign.imported_at = timezone.now(), None
            game.campaign.planning_hours = None
            # Its whole table is seated already.
            game.campaign.clock_held = False
            game.seat_rows().update(ready=False)
            set_autopilot(game, Role.GM, Autopilot.OFF)
            set_autopilot(game, Role.PLAYER, Autopilot.ALWAYS)
            ask_for_plans(game)
    return game.campaign
