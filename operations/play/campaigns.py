from random import Random, SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from insurgency.rules import DEFAULT_RULESET, PLAYERS_CELL, Course, Ruleset, opening_position
from insurgency.rules.editions import with_full_capacity
from insurgency.rules.ruleset import MAX_CAPACITY
from insurgency.strategy.length import capacity_lasting
from insurgency.strategy.past import Past, limit_of
from insurgency.strategy.simulation import Start
from operations.events.campaigns import (
    CampaignEnded,
    CampaignResumed,
    CampaignStarted,
    CellRenamed,
    EverythingRevealed,
    PastBrought,
    WatchersMustered,
)
from operations.events.endings import EndingDeclined, on_offer
from operations.events.phases import GameSeedKept
from operations.models import Phase, WatcherForce
from operations.state import policy
from operations.state.game import acting, play
from tribes.accounts.gms import require_right_to_start
from tribes.errors import Refused
from tribes.models import Account, Campaign, Edition, Role, Seat
from tribes.names import OWN_CELL, cell_name, first_name, spellings
from tribes.viewers import Audience

from .opening import open_round
from .planning import seal_if_ready
from .requests import request_phase
from .seats import add_seat
from .storage import count_against

_SECRET = SystemRandom()


def capacities_near(known: int) -> list[int]:
    """A private full Capacity is drawn from within a tenth either way, which keeps a scenario balanced."""
    spread = max(1, known // 10)
    near = range(max(1, known - spread), min(known + spread, MAX_CAPACITY) + 1)
    return [capacity for capacity in near if capacity != known]


def with_private_capacity(ruleset: Ruleset, typed: int | None = None) -> Ruleset:
    """Players can look up the full Capacity of a scenario or a file, so one is drawn unless it is typed."""
    return with_full_capacity(
        ruleset, typed or _SECRET.choice(capacities_near(ruleset.watchers.full_capacity))
    )


def opening_of(ruleset: Ruleset, round_number: int = 1) -> Start:
    position, full = opening_position(ruleset.rules), ruleset.watchers.full_capacity
    return Start(ruleset, round_number, position, full, unplayed=True, past=Past(Course(round_number - 1)))


def fitted_capacity(start: Start, ruleset: Ruleset, rounds: int, chance: Random = _SECRET) -> int:
    """Find a private full Capacity for a campaign of about `rounds` rounds. Call this outside the lock.

    Players who know the length could run the same forecast, so the Capacity is drawn from near its answer.
    """
    if last := limit_of(ruleset.endings, "time"):
        words = _("These rules end after round %(number)s, so they have a length already.")
        raise Refused("has-a-length", words, number=last)
    lasting = capacity_lasting(start, ruleset, rounds, chance.getrandbits(64))
    if not lasting:
        words = _(
            "With these tribes and rules, the Resistance does the Watchers no lasting harm in %(rounds)s "
            "rounds. Hope for more rounds, or leave the number out."
        )
        raise Refused("too-short", words, rounds=rounds)
    if lasting > MAX_CAPACITY:
        words = _(
            "With these tribes and rules, even a Capacity of %(most)s does not last %(rounds)s rounds. "
            "Hope for fewer rounds, or leave the number out."
        )
        raise Refused("too-long", words, most=MAX_CAPACITY, rounds=rounds)
    return chance.choice(capacities_near(lasting))


@transaction.atomic
def start_campaign(
    name: str,
    gm: Account | None,
    ruleset: Ruleset = DEFAULT_RULESET,
    round_number: int = 1,
    capacity: int | None = None,
    sandbox: bool = False,
    past: PastBrought | None = None,
    game_seed: GameSeedKept | None = None,
) -> Campaign:
    """Start a campaign at the ruleset's opening position. Without `gm`, the caller fills the seats."""
    campaign = Campaign.objects.create(
        name=name, round_number=round_number, sandbox=sandbox, wants_leaders=True
    )
    if gm:
        require_right_to_start(gm)
        count_against(gm, campaign)
    edition = campaign.editions.create(number=1, text=Edition.write(ruleset))
    campaign.rounds.create(number=round_number, edition=edition)
    WatcherForce.objects.create(campaign=campaign, capacity=0)
    with play(campaign.pk) as game:
        game.record(CampaignStarted(round_number, opening_position(ruleset.rules), kits=("pool",)))
        game.record(WatchersMustered(ruleset.watchers.full_capacity if capacity is None else capacity))
        if past:
            game.record(past)
        if game_seed:
            game.record(game_seed)
        open_round(game, round_number)
    if gm:
        add_seat(campaign, gm, Role.GM)
    campaign.refresh_from_db()
    return campaign


def end_campaign(seat: Seat, finish: str = "") -> None:
    """`finish` names a reached ending, even a declined one. The default is the public one on offer."""
    with acting(seat, policy.END_CAMPAIGN) as game:
        offers = on_offer(game.events_for(seat), game.ruleset.endings, declined_too=bool(finish))
        result = next((o for o in offers if (o.finish == finish if finish else not o.secret)), None)
        if finish and not result:
            raise Refused("not-reached", _("That ending is not reached any more."))
        game.record(CampaignEnded(result.ending if result else None))


def decline_ending(seat: Seat, finish: str) -> None:
    """A declined ending is offered again only if it ceases to hold, and is then reached anew."""
    with acting(seat, policy.DECLINE_ENDING) as game:
        for offer in on_offer(game.events_for(seat), game.ruleset.endings):
            if offer.finish == finish:
                declined = EndingDeclined(offer.secret, offer.finish)
                game.record(declined, declined.told_to)


def resume_campaign(seat: Seat) -> None:
    with acting(seat, policy.RESUME_CAMPAIGN) as game:
        game.record(CampaignResumed())
        # Ending the campaign withdrew any request for a phase, so it is made again.
        seal_if_ready(game)
        if game.phase == Phase.EXECUTION and not game.rolls_by_hand():
            request_phase(game)


def reveal_everything(seat: Seat) -> None:
    with acting(seat, policy.REVEAL_ALL) as game:
        game.record(EverythingRevealed())


def rename_cell(seat: Seat, key: str, name: str) -> None:
    """A blank name gives the cell its code name back."""
    with acting(seat, policy.RENAME_CELL) as game:
        cells = {cell.key: cell for cell in game.campaign.cells.filter(founded_in__isnull=False)}
        cell = cells.pop(key, None)
        if cell is None:
            raise Refused("unknown-cell", _("There is no such cell."))
        code_name = OWN_CELL if key == PLAYERS_CELL and not game.has_gm else first_name(cell.number)
        before, cell.name = cell_name(cell), name or code_name
        after = cell_name(cell)
        if any(other.alive and spellings(other) & spellings(cell) for other in cells.values()):
            raise Refused("name-taken", _("Another cell is already called %(name)s."), name=after)
        if after != before:
            cell.save(update_fields=["name"])
            game.record(CellRenamed(key, before, after))


def rename_campaign(seat: Seat, name: str) -> None:
    with acting(seat, policy.RENAME_CAMPAIGN) as game:
        game.campaign.name = name
        game.touch(Audience.ALL)
