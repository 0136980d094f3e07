"""One order looked at closely: how its dice add up, and what else its crew could do."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct
from msgspec.structs import replace

from insurgency.rules import Odds, Order, chance_of_a_face, odds
from operations.models.orders import WrittenOrder
from operations.state.scene import Scene
from tribes import describe
from tribes.figures import percent, signed
from tribes.models import Role
from tribes.names import local

from .choices import Chances, chances_of
from .plans import Openings, ShownOrder, open_plan, plan_of


class Weighing(Struct):
    # `openings` says what could be added to the plan if this order were not in it.
    openings: Openings
    # The chances are for the order's own crew, which has the name "".
    chances: Chances | None = None
    facts: list[str] = []


def weigh(scene: Scene, side: Role, order: WrittenOrder) -> Weighing:
    rules, position = scene.rules, scene.position
    rest = [other for other in open_plan(scene, side).legal if other != order]
    weighing = Weighing(plan_of(scene, side, rest).openings)
    if side == Role.GM:
        return weighing
    if living := [cell for cell in dict.fromkeys(order.cells) if cell in position.cells]:
        bonus = order.disinformation and position.disinformation
        weighing.chances = chances_of(rules, position, {"": living}, bonus)
    if not plan_of(scene, side, [order]).lines[0].illegal:
        weighing.facts = _facts(scene, order)
    return weighing


def worked_offers(scene: Scene, order: WrittenOrder) -> list[tuple[ShownOrder, str, list[str]]]:
    """Give each operation that this order could have, with its description and how its dice add up."""
    worked = []
    for key, operation in scene.rules.repertoire.items():
        [line] = plan_of(scene, Role.PLAYER, [replace(order, type=key)]).lines
        if not line.illegal:
            worked.append((line, local(operation.description), _facts(scene, line.order)))
    return worked


def _facts(scene: Scene, order: WrittenOrder) -> list[str]:
    chances = odds(scene.rules, scene.position, order.for_cells)
    effects = describe.operation_effects(scene.rules.repertoire[order.type], scene.rules)
    return [_sum(scene, order.for_cells, chances), *_risks(scene, chances), " · ".join(effects)]


def _sum(scene: Scene, order: Order, chances: Odds) -> str:
    pool, band = chances.pool, scene.rules.band(scene.position.tribes[order.habitat].insurgency)
    extras = (
        (pool.band, local(band.name)),
        (pool.joint, _("joint operation")),
        (pool.scouting, _("scouted")),
        (pool.disinformation, _("Disinformation")),
        (pool.dice - pool.sum, _("to reach one die")),
    )
    terms = [f"{pool.operation} {scene.names.operation(order.type)}"]
    terms += [f"{signed(dice)} {reason}" for dice, reason in extras if dice]
    total = ngettext("%(count)s die", "%(count)s dice", pool.dice) % {"count": pool.dice}
    return f"{' '.join(terms)} = {total}"


def _risks(scene: Scene, chances: Odds) -> list[str]:
    risks = []
    for danger in chances.dangers:
        words = ngettext("%(count)s danger die", "%(count)s danger dice", danger.dice) % {
            "count": danger.dice
        }
        if danger.distance:
            words += " " + _("(%(dice)s distance)") % {"dice": signed(danger.distance)}
        if danger.dice:
            words += ", " + _("%(chance)s loss") % {"chance": percent(chance_of_a_face(danger.dice))}
        risks.append(f"{scene.names.cell_list(danger.cells)}: {words}")
    return risks
