"""The briefing shows the players' mission as a viewer may know it, and suggests a complication."""

from collections.abc import Iterator
from dataclasses import dataclass

from insurgency.rules import PLAYERS_CELL, Order, WatcherOperationType
from operations.events.happening import decode
from operations.events.log import are_broken
from operations.events.phases import Executed, PlansSealed, WatchersSealed
from operations.features.missions.complications import REST, Helper, Setup, Twist, complication
from operations.reading.stakes import stakes
from operations.state import policy
from operations.state.scene import Scene
from tribes.describe import watcher_effects
from tribes.names import Names


@dataclass(frozen=True)
class Presence:
    operation: WatcherOperationType
    effects: list[str]
    note: str

    @property
    def halves(self) -> bool:
        return self.operation.halves_insurgency or self.operation.halves_capacity


class Briefing:
    def __init__(self, scene: Scene, sealed: PlansSealed, order: Order) -> None:
        gm = policy.READ_GM_SECRETS(scene.viewer)
        self.order, self.note = order, sealed.notes.get(order.id, "")
        self.operation = scene.names.operations[order.type]
        self.insurgency = sealed.position.tribes[order.habitat].insurgency
        self.band = scene.rules.band(self.insurgency)
        self.helpers = _helpers(scene.names, sealed, order, _doomed(scene))
        self.stakes = stakes(scene.rules, self.operation, bool(self.helpers))
        # Only the GM is told of the Watchers' operation.
        self.watchers = _presence(scene, order.habitat) if gm else None
        # The complication goes to the GM. Players with no GM get one that holds no secret.
        self.complication: list[Twist] = []
        if gm or (policy.READ_PLAYERS_SECRETS(scene.viewer) and not scene.has_gm):
            there, broken = self.watchers.operation if self.watchers else None, are_broken(scene.events())
            setup = Setup(scene.number, self.operation, self.band, self.helpers, there, gm, broken)
            recent = list(_recent_missions(scene, gm)) if sealed.rests_complications else []
            self.complication = complication(setup, recent)


def briefing_of(scene: Scene) -> Briefing | None:
    sealed = scene.this_round(PlansSealed)
    return Briefing(scene, sealed, order) if sealed and (order := _mission(sealed)) else None


def _mission(sealed: PlansSealed) -> Order | None:
    return next((order for order in sealed.orders if order.is_mission), None)


def _recent_missions(scene: Scene, knows_watchers: bool) -> Iterator[Setup]:
    rows = scene.events().filter(
        kind__in=(PlansSealed.kind, WatchersSealed.kind),
        undone=False,
        round__range=(scene.number - REST, scene.number - 1),
    )
    seals = [(number, decode(kind, data)) for number, kind, data in rows.values_list("round", "kind", "data")]
    deployed = {
        (number, order.habitat): order.type
        for number, seal in seals
        if isinstance(seal, WatchersSealed)
        for order in seal.orders
    }
    for number, seal in seals:
        if isinstance(seal, PlansSealed) and (order := _mission(seal)):
            names, theirs = scene.names_in(number), scene.watcher_rules_in(number)
            yield Setup(
                number,
                names.operations[order.type],
                names.rules.band(seal.position.tribes[order.habitat].insurgency),
                _helpers(names, seal, order, set()),
                theirs.repertoire.get(deployed.get((number, order.habitat), "")) if theirs else None,
                knows_watchers,
            )


def _doomed(scene: Scene) -> set[str]:
    executed = scene.this_round(Executed) if policy.READ_GM_SECRETS(scene.viewer) else None
    outcomes = executed.execution.outcomes if executed else ()
    return {cell for outcome in outcomes if outcome.order.is_mission for cell in outcome.lost}


def _helpers(names: Names, sealed: PlansSealed, order: Order, doomed: set[str]) -> list[Helper]:
    homes = {cell: sealed.position.cells[cell] or "" for cell in order.cells if cell != PLAYERS_CELL}
    return [
        Helper(names.cell(cell), names.tribe(home), home == order.habitat, cell in doomed)
        for cell, home in homes.items()
    ]


def _presence(scene: Scene, habitat: str) -> Presence | None:
    sealed = scene.this_round(WatchersSealed)
    order = next((order for order in sealed.orders if order.habitat == habitat), None) if sealed else None
    if not (sealed and order):
        return None
    operation = scene.watcher_side.rules.repertoire[order.type]
    return Presence(operation, watcher_effects(operation, scene.rules), sealed.notes.get(habitat, ""))
