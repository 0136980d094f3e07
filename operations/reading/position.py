from collections import defaultdict
from dataclasses import dataclass

from insurgency.rules import Habitat, Unrest
from operations.events.phases import UnrestRolled
from operations.models import Phase
from operations.state.scene import Entry, Scene

from .changes import TribeValues, tribe_values

NEWS = 6
# The news leaves out bookkeeping, and what the play screen shows elsewhere.
_QUIET = (
    "seeds-drawn",
    "seeds-revealed",
    "round-opened",
    "unrest-rolled",
    "plans-sealed",
    "key-event-fired",
    "mission-step",
    "mission-step-undone",
    "mission-cleared",
)


@dataclass(frozen=True)
class TribeRow(TribeValues):
    habitat: Habitat
    scouted: bool
    abandoned: bool
    unrest: Unrest | None
    # The residents are the keys of the cells that count against the tribe's limit.
    residents: list[str]


def tribe_rows(scene: Scene) -> list[TribeRow]:
    rules, position = scene.rules, scene.position
    values = tribe_values(scene.names, position)
    rolled = scene.this_round(UnrestRolled)
    unrest = {roll.tribe: roll for roll in rolled.rolls} if rolled else {}
    residents = defaultdict(list)
    for cell, home in position.cells.items():
        residents[home or rules.players_home].append(cell)
    return [
        TribeRow(
            **vars(values[key]),
            habitat=habitat,
            scouted=key in position.scouted,
            abandoned=key in position.abandoned,
            unrest=unrest.get(key),
            residents=residents[key],
        )
        for key, habitat in rules.valley.items()
    ]


def news(scene: Scene) -> list[Entry]:
    """The news holds only public events, so that it needs no secret frame."""
    events = scene.events().filter(audience="all", undone=False).exclude(kind__in=_QUIET).reverse()[:NEWS]
    return [scene.entry(event, scene.names) for event in events]


def last_report(scene: Scene) -> int | None:
    closed = scene.campaign.rounds.filter(number=scene.number - 1, phase=Phase.CLOSED)
    return scene.number - 1 if closed.exists() else None
