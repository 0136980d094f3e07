"""What the board shows."""

from dataclasses import dataclass

from insurgency.rules import Band, Habitat, Order, Unrest, cell_counts
from operations.events.phases import PlansSealed, UnrestRolled
from operations.models import Phase
from operations.state.scene import Entry, Scene
from tribes.models import Cell
from tribes.names import cell_name
from tribes.valley import Arrow

from .arrows import order_arrows

NEWS = 6
# Bookkeeping, and what the board shows elsewhere.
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
class TribeRow:
    habitat: Habitat
    population: int
    insurgency: int
    band: Band
    cells: int
    limit: int
    scouted: bool
    abandoned: bool
    unrest: Unrest | None


@dataclass(frozen=True)
class CellRow:
    cell: Cell
    name: str
    home: Habitat | None


def tribe_rows(scene: Scene) -> list[TribeRow]:
    rules, position = scene.rules, scene.position
    counts = cell_counts(rules, position)
    rolled = scene.this_round(UnrestRolled)
    unrest = {roll.tribe: roll for roll in rolled.rolls} if rolled else {}
    return [
        TribeRow(
            habitat,
            (tribe := position.tribes[key]).population,
            tribe.insurgency,
            rules.band(tribe.insurgency),
            counts[key],
            rules.cell_limit(tribe.population),
            key in position.scouted,
            key in position.abandoned,
            unrest.get(key),
        )
        for key, habitat in rules.valley.items()
    ]


def cell_rows(scene: Scene) -> list[CellRow]:
    habitats = scene.names.habitats
    return [
        CellRow(cell, cell_name(cell), habitats.get(cell.home or scene.rules.players_home or ""))
        for cell in scene.living_cells
    ]


def sealed_plan(scene: Scene) -> PlansSealed | None:
    return None if not scene.phase.is_sealed else scene.this_round(PlansSealed)


def planned_arrows(scene: Scene, sealed: PlansSealed | None) -> list[Arrow]:
    """The Resistance's plan, where the viewer may see it."""
    orders: list[Order] = list(sealed.orders) if sealed else []
    if scene.phase == Phase.PLANNING:
        orders = [draft.order for draft in scene.drafts]
    return order_arrows(orders, scene.position, scene.names)


def news(scene: Scene) -> list[Entry]:
    """The newest events that are no secret from the viewer's table, so that the list needs no frame."""
    events = scene.events().filter(audience="all", undone=False).exclude(kind__in=_QUIET).reverse()[:NEWS]
    return [scene.entry(event, scene.names) for event in events]


def last_report(scene: Scene) -> int | None:
    closed = scene.campaign.rounds.filter(number=scene.number - 1, phase=Phase.CLOSED)
    return scene.number - 1 if closed.exists() else None
