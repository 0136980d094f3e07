"""A deleted campaign is hidden at once, and gone for good only later."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from operations.events.campaigns import CampaignDeleted, CampaignRestored
from operations.models import Event, Operation, PhaseRequest, Remark, Round, WatcherOperation
from operations.play.planning import seal_if_ready
from operations.play.storage import require_a_free_seat
from operations.state import policy
from operations.state.database import in_batches
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Account, Campaign, Role, Seat

GRACE = timedelta(days=30)
LONGEST_IMPORT = timedelta(days=1)
ROWS_A_SWEEP = 5000


def delete_campaign(seat: Seat, name: str) -> None:
    with acting(seat, policy.DELETE_CAMPAIGN) as game:
        # Spaces are ignored, since a page shows any run of them as one.
        if name.casefold().split() != game.campaign.name.casefold().split():
            raise Refused("wrong-name", _("That is not the name of this campaign."))
        mark_deleted(game)


def mark_deleted(game: Game) -> None:
    game.campaign.deleted_at = timezone.now()
    game.campaign.phase_requests.filter(done_at=None).delete()
    game.record(CampaignDeleted())


def _cutoff() -> datetime:
    return timezone.now() - GRACE


def _managed(account: Account) -> QuerySet[Seat]:
    return account.seats.filter(Q(role=Role.GM) | Q(organiser=True), left_at=None)


def restorable(account: Account) -> list[Campaign]:
    seats = _managed(account).filter(campaign__deleted_at__gt=_cutoff()).select_related("campaign")
    return [seat.campaign for seat in seats.order_by("-campaign__deleted_at")]


@transaction.atomic
def restore_campaign(account: Account, campaign_id: int) -> Campaign:
    seat = _managed(account).filter(campaign=campaign_id).first()
    # The row is locked before `play` locks it, since the purge may be taking the campaign right now.
    kept = Campaign.objects.select_for_update().filter(pk=campaign_id).exclude(deleted_at__lte=_cutoff())
    if seat is None or kept.first() is None:
        raise Refused("no-such-campaign", _("There is no such campaign to restore."))
    with acting(seat, policy.RESTORE_CAMPAIGN) as game:
        require_a_free_seat(account)
        game.campaign.deleted_at = None
        game.record(CampaignRestored(_lift_lapsed_deadline(game)))
        seal_if_ready(game)
    return seat.campaign


def _lift_lapsed_deadline(game: Game) -> bool:
    """Nobody can plan in a deleted campaign, so a deadline that passed meanwhile must not seal plans."""
    if lapsed := bool(game.round.deadline and game.round.deadline <= timezone.now()):
        game.round.deadline = None
    return lapsed


def purge_one() -> None:
    """Each sweep purges only a little, so that many or huge campaigns hold up no phase."""
    broken_off = Q(partial=True, imported_at__lte=timezone.now() - LONGEST_IMPORT)
    due = Campaign.with_partial.filter(Q(deleted_at__lte=_cutoff()) | broken_off)
    campaign_id = due.values_list("pk", flat=True).first()
    # The update checks again that the campaign is due, since its GM may be restoring it right now.
    if campaign_id and due.filter(pk=campaign_id).update(partial=True):
        erase(campaign_id, ROWS_A_SWEEP)


def erase(campaign_id: int, most_rows: int | None = None) -> None:
    """Remove a partial campaign in short steps. One with more than `most_rows` rows only shrinks."""
    tables: list[QuerySet[Any]] = [
        Event.objects.filter(campaign=campaign_id),
        Remark.objects.filter(campaign=campaign_id),
        PhaseRequest.objects.filter(campaign=campaign_id),
        Operation.objects.filter(round__campaign=campaign_id),
        WatcherOperation.objects.filter(round__campaign=campaign_id),
        Round.objects.filter(campaign=campaign_id),
    ]
    for rows in tables:
        keys = list(rows.order_by().values_list("pk", flat=True)[:most_rows])
        in_batches(partial(_delete, rows.model), keys)
        if len(keys) == most_rows:
            return
    Campaign.with_partial.filter(pk=campaign_id).delete()


def _delete(model: type[Model], keys: list[int]) -> None:
    model._default_manager.filter(pk__in=keys).delete()
