from django.utils import timezone
from django.utils.translation import gettext as _

from operations.features.safekeeping.archive.document import Sight
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import importing
from operations.play.invitations import join, link_to_seat
from operations.play.storage import require_a_free_seat
from operations.state import policy
from operations.state.game import acting, play
from tribes.models import Account, Autopilot, Campaign, Role, Seat

from .drafting import ask_for_plans
from .services import set_autopilot


def start_rehearsal(gm: Seat, account: Account) -> Campaign:
    """Copy the campaign as its GM knows it, and let the advisor play the Resistance in the copy."""
    with acting(gm, policy.REHEARSE):
        require_a_free_seat(account)
    with importing(export(gm.campaign_id, Sight.GM), account=account) as copy:
        copy.seats.filter(left_at=None).exclude(role=Role.GM).update(left_at=timezone.now())
        copy.rounds.update(deadline=None)
        join(link_to_seat(copy.seats.get(role=Role.GM, left_at=None)), account)
        with play(copy.pk) as game:
            game.campaign.name = (_("Rehearsal: %(name)s") % {"name": copy.name})[:80]
            game.campaign.created_at, game.campaign.imported_at = timezone.now(), None
            game.campaign.planning_hours = None
            # A rehearsal waits for nobody to join, so its clock can start at once.
            game.campaign.clock_held = False
            game.seat_rows().update(ready=False)
            set_autopilot(game, Role.GM, Autopilot.OFF)
            set_autopilot(game, Role.PLAYER, Autopilot.ALWAYS)
            ask_for_plans(game)
    return game.campaign
