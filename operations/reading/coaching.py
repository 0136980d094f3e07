"""What the play screen's tips need to know. All of it is open to everyone."""

from fractions import Fraction
from typing import NamedTuple

from insurgency.rules import Order, cell_counts, odds, targets
from operations.state.scene import Scene

# From this many cells on, the Resistance has enough to turn to other work.
ENOUGH_CELLS = 6
# With no more rounds left than this, a new cell would not act often enough to pay.
LAST_ROUNDS = 3


class Recruiting(NamedTuple):
    operation: str
    name: str
    # `places` maps each cell to the habitats where it would do well to recruit, the best first.
    places: dict[str, list[str]]
    # `room` says how many more cells each habitat's tribe can have.
    room: dict[str, int]


def advice_to_recruit(scene: Scene) -> Recruiting | None:
    """Say where to recruit, for as long as recruiting is the best thing to do."""
    rules, position = scene.rules, scene.position
    operation = next((key for key, each in rules.repertoire.items() if each.recruits), None)
    cells = sum(home is not None for home in position.cells.values())
    is_late = any(each.key == "time" and each.limit - scene.number < LAST_ROUNDS for each in rules.endings)
    if operation is None or cells >= ENOUGH_CELLS or (is_late and cells):
        return None
    counts = cell_counts(rules, position)
    room = {
        key: free
        for key in targets(rules, position)
        if (free := rules.cell_limit(position.tribes[key].population) - counts[key]) > 0
    }

    def cells_gained(cell: str, habitat: str) -> Fraction:
        chances = odds(rules, position, Order("", operation, habitat, (cell,)))
        return chances.success - chances.risk

    places = {}
    for cell in position.cells:
        gains = {key: gain for key in room if (gain := cells_gained(cell, key)) > 0}
        places[cell] = sorted(gains, key=lambda key: -gains[key])[:ENOUGH_CELLS]
    name = scene.names.operation(operation)
    return Recruiting(operation, name, places, room) if any(places.values()) else None


def lost_last_round(scene: Scene) -> list[str]:
    return list(scene.campaign.cells.filter(lost_in=scene.number - 1).values_list("key", flat=True))
