"""A campaign's beginning and end."""

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Ruleset, opening_position
from tribes.errors import Refused
from tribes.models import Account, Campaign, Edition, Role, Seat
from tribes.names import cell_name, spellings
from tribes.seats.services import add_seat
from tribes.viewers import Audience

from ..game import play
from ..models import Phase, WatcherForce
from ..phases.opening import open_round
from ..phases.requests import request_phase, rolled_by_hand
from ..planning.services import seal_if_ready
from .happenings import (
    CampaignEnded,
    CampaignResumed,
    CampaignStarted,
    CellRenamed,
    EverythingRevealed,
    WatchersMustered,
)

MAX_CAMPAIGNS = 200


def with_full_capacity(ruleset: Ruleset, full_capacity: int | None) -> Ruleset:
    if full_capacity is None:
        return ruleset
    return replace(ruleset, watchers=replace(ruleset.watchers, full_capacity=full_capacity))


def require_room_for_a_campaign(account: Account) -> None:
    if account.seats.filter(left_at=None, campaign__deleted_at=None).count() >= MAX_CAMPAIGNS:
        raise Refused(
            _("An account can sit at up to %(limit)s campaigns. Delete or leave one first.")
            % {"limit": MAX_CAMPAIGNS}
        )


@transaction.atomic
def start_campaign(
    name: str,
    gm: Account | None,
    ruleset: Ruleset = DEFAULT_RULESET,
    round_number: int = 1,
    capacity: int | None = None,
    sandbox: bool = False,
) -> Campaign:
    """A campaign at the ruleset's opening position. Without `gm`, the caller fills the seats."""
    if gm:
        require_room_for_a_campaign(gm)
    campaign = Campaign.objects.create(name=name, round_number=round_number, sandbox=sandbox)
    edition = campaign.editions.create(number=1, text=Edition.write(ruleset))
    campaign.rounds.create(number=round_number, edition=edition)
    WatcherForce.objects.create(campaign=campaign, capacity=0)
    with play(campaign.pk) as game:
        game.record(CampaignStarted(round_number, opening_position(ruleset.rules)))
        game.record(WatchersMustered(ruleset.watchers.full_capacity if capacity is None else capacity))
        open_round(game, round_number)
    if gm:
        add_seat(campaign, gm, Role.GM)
    campaign.refresh_from_db()
    return campaign


def end_campaign(seat: Seat) -> None:
    with play(seat.campaign_id, seat) as game:
        if not game.standing.ended:
            game.record(CampaignEnded())


def resume_campaign(seat: Seat) -> None:
    with play(seat.campaign_id, seat) as game:
        if game.standing.revealed:
            raise Refused(_("Every secret has been revealed, so this campaign cannot go on."))
        if not game.standing.ended:
            return
        game.record(CampaignResumed())
        # Ending withdrew whatever was waiting for a worker.
        seal_if_ready(game)
        if game.phase == Phase.EXECUTION and not rolled_by_hand(game.campaign.real_dice, game.phase):
            request_phase(game)


def reveal_everything(seat: Seat) -> None:
    with play(seat.campaign_id, seat) as game:
        if not game.standing.ended:
            raise Refused(_("End the campaign before you reveal everything."))
        if not game.standing.revealed:
            game.record(EverythingRevealed())


def rename_cell(seat: Seat, key: str, name: str) -> None:
    """A blank name gives the cell its code name back."""
    with play(seat.campaign_id, seat) as game:
        cells = {cell.key: cell for cell in game.campaign.cells.filter(founded_in__isnull=False)}
        cell = cells.pop(key, None)
        if cell is None:
            raise Refused(_("There is no such cell."))
        before, cell.name = cell_name(cell), name
        after = cell_name(cell)
        if any(other.alive and spellings(other) & spellings(cell) for other in cells.values()):
            raise Refused(_("Another cell is already called %(name)s.") % {"name": after})
        if after != before:
            cell.save(update_fields=["name"])
            game.record(CellRenamed(key, before, after))


def rename_campaign(seat: Seat, name: str) -> None:
    with play(seat.campaign_id, seat) as game:
        game.campaign.name = name
        game.touch(Audience.ALL)
