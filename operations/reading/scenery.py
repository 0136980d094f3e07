"""What the small pictures of a beat and of the campaign's end show, and where each figure stands."""

from typing import Any

from insurgency.rules import Habitat
from operations.events.endings import Result
from operations.state.scene import Scene
from tribes.models import Role

from .rolls import OperationCard, WatcherCard
from .telling import Telling

# The picture of the end is 320 wide, and its heads stand in one row around the middle.
MIDDLE, HEAD_GAP, MOST_HEADS = 160, 27, 8
# On a beat's stage the cells queue leftwards from the sign of their deed.
CREW_PLACES = (122, 92, 62)


def stage(telling: Telling, card: OperationCard | WatcherCard) -> dict[str, Any]:
    names = telling.report.names
    if isinstance(card, OperationCard):
        order, lost = card.outcome.order, card.outcome.lost
        key, sign, cells = order.habitat, names.sign(order.type), list(order.cells)
        tone = {True: "success", False: "failure", None: "resistance"}[card.outcome.success]
    else:
        cells = lost = card.lost
        key, sign, tone = card.habitat, card.sign, "watchers"
    # The fallen come first, so that a large crew's losses are never off the stage.
    cells = sorted(cells, key=lambda cell: cell not in lost)
    homes = [names.habitats.get(telling.start.cells.get(cell) or "") for cell in cells]
    return {
        "sign": sign,
        "tone": tone,
        "habitat": names.habitats.get(key),
        "is_guarded": key not in telling.position.abandoned
        and not (isinstance(card, WatcherCard) and card.abandoned_checkpoint),
        "crew": [(home, x, cell in lost) for cell, home, x in zip(cells, homes, CREW_PLACES, strict=False)],
    }


def heads_in_a_row(scene: Scene) -> list[tuple[Habitat, float, int]]:
    tribes = scene.position.tribes
    living = [each for key, each in scene.rules.valley.items() if key in tribes and tribes[key].population]
    shown = living[:MOST_HEADS]
    left = MIDDLE - HEAD_GAP * (len(shown) - 1) / 2
    return [(habitat, left + HEAD_GAP * n, 91 - 5 * (n % 2)) for n, habitat in enumerate(shown)]


def ending_picture(scene: Scene, result: Result) -> dict[str, Any]:
    return {
        "won": result.resistance_wins,
        "heads": heads_in_a_row(scene),
        "players": [seat.name for seat in scene.seats if seat.role == Role.PLAYER],
    }
