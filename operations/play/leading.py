"""Who leads which cell. A leader has no sole right to it, since any player can order any cell."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from insurgency.rules import PLAYERS_CELL
from operations.events.admission import SecretsPutAway
from operations.events.campaigns import CellRenamed, GmSeatHandedOver, SeatChanged
from operations.events.corrections import Correction, Undone
from operations.events.happening import Happening
from operations.events.leaders import CellsLed, LeadersDropped, NewCellsLed
from operations.events.phases import RecordsKept, RulesChanged
from operations.models import Operation, Phase
from operations.state import policy
from operations.state.game import Game, acting
from operations.state.situation import Situation
from tribes.errors import Refused
from tribes.models import Cell, Role, Seat
from tribes.viewers import Audience

from .campaigns import rename_cell


def share_out(seat: Seat) -> None:
    """Give the cells leaders, or even out the shares by moving as few cells as possible."""
    with acting(seat, policy.SHARE_CELLS) as game:
        game.campaign.wants_leaders = True
        game.touch(Audience.ALL)
        _share(game, evenly=True)


def do_without_leaders(seat: Seat) -> None:
    with acting(seat, policy.SHARE_CELLS) as game:
        game.campaign.wants_leaders = False
        game.touch(Audience.ALL)
        if (
            game.campaign.cells.filter(lost_in=None)
            .exclude(leader=None)
            .update(leader=None, awaits_name=False)
        ):
            game.record(LeadersDropped())


def give_cell(seat: Seat, key: str, to: int) -> None:
    """A cell is given by its leader, or by any player while its leader is away."""
    with acting(seat, policy.LEAD_CELLS) as game:
        players = {player.number: player for player in game.seats_of(Role.PLAYER)}
        cell = next((cell for cell in _cells_to_lead(game) if cell.key == key), None)
        if cell is None:
            raise Refused("unknown-cell", _("There is no such cell."))
        if to not in players:
            raise Refused("no-such-seat", _("That person no longer sits at this table."))
        leader = players.get(cell.leader or 0)
        if leader == players[to]:
            return
        if leader and leader != seat and not leader.is_away:
            raise Refused("not-yours", _("Only %(name)s can give this cell away."), name=leader.name)
        _lead(game, CellsLed(to, players[to].name, (key,), "" if to == seat.number else seat.name))


def player_called(now: Situation, name: str) -> Seat:
    for player in now.seats_of(Role.PLAYER):
        if player.name.casefold() == name.strip().casefold():
            return player
    raise Refused("no-such-seat", _("No player is called %(name)s."), name=name)


def name_cell(seat: Seat, key: str, name: str) -> None:
    """Answer the prompt to name a new cell. A blank name keeps the one that it came with."""
    with acting(seat, policy.LEAD_CELLS) as game:
        if name:
            rename_cell(seat, key, name)
        if game.campaign.cells.filter(key=key, leader=seat.number).update(awaits_name=False):
            game.touch(Audience.PLAYERS)


def react(game: Game, happening: Happening) -> None:
    if not game.campaign.wants_leaders or happening.audience != Audience.ALL:
        return
    match happening:
        case RecordsKept() if any(recruit.cell for recruit in happening.recruits):
            _share(game, founding=True, recruiters=_recruiters(game, happening))
        case SeatChanged(change="joined", role=Role.PLAYER):
            # Once a round has been played, people are fond of their cells, so none is taken from them
            # unasked.
            _share(game, evenly=not game.campaign.rounds.filter(phase=Phase.CLOSED).exists())
        case Undone():
            game.campaign.cells.filter(founded_in=None).update(leader=None, awaits_name=False)
            _share(game)
        case SeatChanged(role=Role.PLAYER) | GmSeatHandedOver() | SecretsPutAway():
            _share(game)
        case Correction() | RulesChanged():
            _share(game, founding=True)
        case CellRenamed():
            game.campaign.cells.filter(key=happening.cell).update(awaits_name=False)


def _cells_to_lead(game: Game) -> list[Cell]:
    """The players' own cell has no leader, since its mission is voted on."""
    return list(game.campaign.cells.filter(lost_in=None, founded_in__isnull=False).exclude(key=PLAYERS_CELL))


def _recruiters(game: Game, kept: RecordsKept) -> dict[str, int | None]:
    """Map each new cell to the number of the seat that ordered its recruitment last round."""
    drafts = Operation.objects.filter(round__campaign=game.campaign, round__number=game.number - 1)
    authors = {min(cells, default=""): by for cells, by in drafts.values_list("cells", "changed_by__number")}
    return {recruit.cell: authors.get(recruit.order) for recruit in kept.recruits if recruit.cell}


def _share(
    game: Game,
    evenly: bool = False,
    founding: bool = False,
    recruiters: Mapping[str, int | None] | None = None,
) -> None:
    """Every cell that no present player leads goes to whoever leads the fewest.

    `founding` says that the cells which have never had a leader have just come into play.
    """
    players = {player.number: player for player in game.seats_of(Role.PLAYER)}
    if len(players) < 2:
        return
    cells = _cells_to_lead(game)
    leaders = {cell.key: cell.leader for cell in cells}
    shared = shares(leaders, list(players), evenly, recruiters or {})
    gains: dict[tuple[int, bool], list[str]] = defaultdict(list)
    for key, number in shared.items():
        if number != leaders[key]:
            gains[number, founding and leaders[key] is None].append(key)
    for (number, is_new), keys in sorted(gains.items()):
        _lead(game, (NewCellsLed if is_new else CellsLed)(number, players[number].name, tuple(keys)))
    game.campaign.cells.filter(key__in=recruiters or (), name="").update(awaits_name=True)


def shares(
    leaders: Mapping[str, int | None],
    players: Sequence[int],
    evenly: bool,
    preferred: Mapping[str, int | None],
) -> dict[str, int]:
    """Choose each cell's leader. `leaders` lists the oldest cell first, and the youngest move first."""
    shared = {key: leader for key, leader in leaders.items() if leader and leader in players}
    counts = Counter(dict.fromkeys(players, 0))
    counts.update(shared.values())
    for key in [key for key in leaders if key not in shared]:
        shared[key] = min((counts[each], each != preferred.get(key), each) for each in players)[-1]
        counts[shared[key]] += 1
    while evenly and max(counts.values()) - min(counts.values()) > 1:
        most, fewest = max(players, key=counts.__getitem__), min(players, key=counts.__getitem__)
        shared[next(key for key in reversed(list(leaders)) if shared[key] == most)] = fewest
        counts.update({most: -1, fewest: 1})
    return shared


def _lead(game: Game, led: CellsLed) -> None:
    game.campaign.cells.filter(key__in=led.cells).update(leader=led.seat)
    game.record(led)
