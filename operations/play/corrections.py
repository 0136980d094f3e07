"""The GM's corrections. Each records nothing if nothing changes. Their forms hold the values in range."""

from django.utils.translation import gettext as _

from insurgency.rules import PLAYERS_CELL
from insurgency.rules.position import found_cell
from insurgency.rules.ruleset import MAX_CELLS, MAX_INSURGENCY, MAX_POPULATION
from operations.events import corrections as h
from operations.state.game import Game, tell_of_capacity
from tribes.errors import Refused

MAX_REASON = 300
HIGHEST: dict[h.TribeValue, int] = {"population": MAX_POPULATION, "insurgency": MAX_INSURGENCY}


def correct_tribe(game: Game, tribe: str, value: h.TribeValue, after: int, reason: str) -> None:
    before = getattr(game.position.tribes[tribe], value)
    if after != before:
        game.record(h.TribeCorrected(reason, tribe, value, before, after))


def correct_scouting(game: Game, tribe: str, scouted: bool, reason: str) -> None:
    if scouted != (tribe in game.position.scouted):
        game.record(h.ScoutingCorrected(reason, tribe, not scouted, scouted))


def correct_checkpoint(game: Game, tribe: str, abandoned: bool, reason: str) -> None:
    if abandoned != (tribe in game.position.abandoned):
        game.record(h.CheckpointCorrected(reason, tribe, not abandoned, abandoned))


def correct_disinformation(game: Game, held: bool, reason: str) -> None:
    if held != game.position.disinformation:
        game.record(h.DisinformationCorrected(reason, not held, held))


def correct_capacity(game: Game, after: int, reason: str) -> None:
    if after > (highest := game.ruleset.watchers.full_capacity):
        raise Refused("out-of-range", _("This value must be between 0 and %(highest)s."), highest=highest)
    if after != (before := game.capacity):
        game.record(h.CapacityCorrected(reason, before, after))
        tell_of_capacity(game, before)


def add_cell(game: Game, home: str, reason: str) -> str:
    """Add a cell and return its key. The tribe's own limit does not bind the GM."""
    _require_room(game)
    key = found_cell(game.position, home)[1]
    game.record(h.CellAdded(reason, key, home))
    return key


def destroy_cell(game: Game, key: str, reason: str) -> None:
    if key == PLAYERS_CELL:
        raise Refused("players-cell", _("This cell cannot be destroyed."))
    home = _home_of(game, key)
    if key in game.position.cells:
        game.record(h.CellDestroyed(reason, key, home))


def restore_cell(game: Game, key: str, reason: str) -> None:
    home = _home_of(game, key)
    if key not in game.position.cells:
        _require_room(game)
        game.record(h.CellRestored(reason, key, home))


def _home_of(game: Game, key: str) -> str:
    cell = game.campaign.cells.filter(key=key, founded_in__isnull=False).first()
    if cell is None:
        raise Refused("unknown-cell", _("There is no such cell."))
    return cell.home


def _require_room(game: Game) -> None:
    if len(game.position.cells.keys() - {PLAYERS_CELL}) >= MAX_CELLS:
        raise Refused(
            "too-many-cells", _("A campaign can have up to %(limit)s cells at a time."), limit=MAX_CELLS
        )
