from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from operations.events.happening import decode
from operations.events.leaders import LEADING_KINDS, CellsLed
from operations.state.scene import Scene
from tribes.models import Role, Seat


def leaders_of(scene: Scene) -> dict[str, Seat]:
    """Map each living cell to its leader. The map is empty if the campaign has no leaders."""
    if not scene.has_leaders:
        return {}
    players = {seat.number: seat for seat in scene.seats_of(Role.PLAYER)}
    return {cell.key: players[cell.leader] for cell in scene.living_cells if cell.leader in players}


def own_cells(scene: Scene) -> list[str]:
    return [key for key, leader in leaders_of(scene).items() if leader == scene.viewer.seat]


class Leadership:
    """This class tells who led each cell at any point of the log."""

    def __init__(self, scene: Scene) -> None:
        rows = scene.events().filter(kind__in=LEADING_KINDS, undone=False)
        self._changes: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for sequence, number, kind, data in rows.values_list("sequence", "round", "kind", "data"):
            led = decode(kind, data)
            cells, name = (led.cells, led.name) if isinstance(led, CellsLed) else (self._changes, "")
            for cell in cells:
                self._changes[cell].append((sequence, number, name))

    def names(self, cells: Iterable[str], sequence: int) -> list[str]:
        """Return the leaders of these cells at the time of the event with this sequence."""
        histories = (self._changes.get(cell, []) for cell in cells)
        found = (next((name for at, _, name in reversed(each) if at < sequence), "") for each in histories)
        return list(dict.fromkeys(filter(None, found)))

    def hand_overs(self, cell: str, last_round: int) -> list[tuple[int, str]]:
        """List the rounds that ended with another leader, each with their name, or blank for nobody."""
        by_round = {number: name for _, number, name in self._changes.get(cell, []) if number <= last_round}
        steps = pairwise([(0, ""), *by_round.items()])
        return [(number, name) for (_, former), (number, name) in steps if name != former]
