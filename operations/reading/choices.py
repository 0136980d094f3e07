"""What a side can order, and the engine's odds for each choice, ready before the choice is made."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from insurgency.rules import Odds, OperationType, Order, Position, Rules, WatcherOperationType, odds, targets
from insurgency.rules.pools import dangers
from operations.state.scene import Scene, WatcherSide
from tribes import describe
from tribes.figures import percent, signed
from tribes.names import local


class Offer(Struct, omit_defaults=True):
    key: str
    name: str
    sign: str
    description: str
    effects: list[str]
    cost: str = ""
    once_a_round: bool = False
    # A Watcher operation says whether the players will see it.
    visibility: str = ""


class Journey(Struct):
    words: str
    # The risks are each operation's chance of losing a cell, or blank where none can be lost.
    risks: list[str]


class Chances(Struct):
    """Success does not depend on where cells live, and danger only on the distance that they travel."""

    # `success` maps each habitat to each operation's chance of success.
    success: dict[str, list[str]]
    # `claiming` has the same chances for an order that claims a single-use Reconnaissance bonus.
    claiming: dict[str, list[str]]
    # `routes` maps each crew and habitat to an index into `journeys`.
    routes: dict[str, dict[str, int]]
    journeys: list[Journey]


class CellChoice(Struct, omit_defaults=True):
    key: str
    name: str
    # The players' cell has a blank home.
    home: str
    veteran: bool = False


class Choices(Struct):
    offers: list[Offer]
    habitats: list[str]
    cells: list[CellChoice] = []
    # The chances are for a cell that goes alone, with its home as the crew's name.
    chances: Chances | None = None


def resistance_choices(scene: Scene) -> Choices:
    rules, position = scene.rules, scene.position
    offers = [_offer(each, rules) for each in rules.repertoire.values()]
    veterans = {cell.key for cell in scene.living_cells if cell.is_veteran(scene.number)}
    cells = [
        CellChoice(key, scene.names.cell(key), home or "", key in veterans)
        for key, home in position.cells.items()
    ]
    one_of_each_home = {cell.home: (cell.key,) for cell in cells}
    return Choices(offers, targets(rules, position), cells, chances_of(rules, position, one_of_each_home))


def watcher_choices(scene: Scene, side: WatcherSide) -> Choices:
    offers = [_offer(each, scene.rules) for each in side.rules.repertoire.values()]
    return Choices(offers, targets(scene.rules, scene.position))


def chances_of(
    rules: Rules, position: Position, crews: Mapping[str, Sequence[str]], disinformation: bool = False
) -> Chances:
    """All the `crews` must be of one size."""
    habitats, operations = targets(rules, position), list(rules.repertoire)

    def each_operation(habitat: str, crew: Sequence[str], claims: bool = False) -> list[Odds]:
        orders = (Order("", key, habitat, tuple(crew), disinformation, claims) for key in operations)
        return [odds(rules, position, order) for order in orders]

    def success(habitat: str, claims: bool = False) -> list[str]:
        return [percent(each.success) for each in each_operation(habitat, next(iter(crews.values())), claims)]

    journeys: list[Journey] = []
    known: dict[tuple[int, ...], int] = {}
    routes: dict[str, dict[str, int]] = {name: {} for name in crews}
    for name, crew in crews.items():
        for habitat in habitats:
            rolls = dangers(rules, position, Order("", operations[0], habitat, tuple(crew)))
            distances = tuple(sorted(roll.distance for roll in rolls))
            if distances not in known:
                known[distances] = len(journeys)
                risks = [risk_words(each) for each in each_operation(habitat, crew)]
                journeys.append(Journey(_journey_words(distances), risks))
            routes[name][habitat] = known[distances]
    claimable = [key for key in habitats if key in position.scouted and rules.scouting_helps_one]
    return Chances(
        {key: success(key) for key in habitats},
        {key: success(key, True) for key in claimable},
        routes,
        journeys,
    )


def joined_risks(rules: Rules, position: Position, order: Order) -> dict[str, str]:
    one_of_each = {
        (rules.distance_danger(home, order.habitat),) if home else (): cell
        for cell, home in position.cells.items()
    }
    return {
        _journey_words(distances): risk_words(
            odds(rules, position, replace(order, cells=(*order.cells, cell)))
        )
        for distances, cell in one_of_each.items()
    }


def risk_words(chances: Odds) -> str:
    return percent(risk) if (risk := chances.risk) else ""


def _journey_words(distances: tuple[int, ...]) -> str:
    if not distances:
        return ""
    spread = "/".join(map(signed, sorted(set(distances))))
    return _("%(dice)s danger") % {"dice": spread} if any(distances) else _("no journey")


def _offer(operation: OperationType | WatcherOperationType, rules: Rules) -> Offer:
    heading = operation.key, local(operation.name), operation.symbol, local(operation.description)
    if isinstance(operation, OperationType):
        return Offer(*heading, _in_brief(operation, rules), once_a_round=operation.once_a_round)
    effects, cost = describe.watcher_effects(operation, rules), describe.squad_cost(operation.cost)
    return Offer(*heading, effects, cost, visibility=describe.visibility(operation))


def _in_brief(operation: OperationType, rules: Rules) -> list[str]:
    words = [describe.effect_words(effect) for effect in operation.effects]
    if operation.recruits:
        words.append(_("One new cell"))
    if operation.scouts:
        words.append(_("%(dice)s dice here next round") % {"dice": signed(rules.scouting_dice)})
    if operation.disinforms:
        words.append(_("%(dice)s dice anywhere next round") % {"dice": signed(rules.disinformation_dice)})
    return words
