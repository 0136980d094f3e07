"""The order that the lesson suggests for each cell. It follows the position, whatever was played so far."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import Order, Position, odds
from insurgency.rules.position import PLAYERS_CELL
from operations.models.orders import make_order
from tribes.figures import percent
from tribes.names import Names

from .arrangement import FAR, FRIENDLY, RECRUIT, SCOUT, STIR, STRIKE


@dataclass(frozen=True)
class Task:
    order: Order
    title: str
    # The reason is read while the habitat is chosen, and the hint while the operation is.
    reason: str
    hint: str


def tasks_for(number: int, position: Position, names: Names) -> list[Task]:
    homes = {cell: home for cell, home in position.cells.items() if home}
    if number == 1:
        return [_recruit()]
    if number == 2:
        scouts = [_travel(cell, home, names) for cell, home in homes.items()]
        return [_recruit_again(), *scouts] if scouts else [_scout_alone()]
    return [_strike(position, names), *(_stir(cell, home, names) for cell, home in homes.items())]


def _recruit() -> Task:
    return Task(
        make_order(RECRUIT, FRIENDLY, [PLAYERS_CELL]),
        _("Recruit."),
        _("Each cell carries out one order a round, and so far you have only your own."),
        _("The large figure is the chance of success. This tribe's mood raises it."),
    )


def _recruit_again() -> Task:
    return Task(
        make_order(RECRUIT, FRIENDLY, [PLAYERS_CELL]),
        _("Recruit again."),
        _("Two cells give you two orders. Your own finds reinforcements, since other cells can be lost."),
        _("Your own cell is safe wherever it goes."),
    )


def _travel(cell: str, home: str, names: Names) -> Task:
    return Task(
        make_order(SCOUT, FRIENDLY if home == FAR else FAR, [cell]),
        _("Travel and scout."),
        _("%(cell)s prepares next round's strike. The farther from home, the greater the danger.")
        % {"cell": names.cell(cell)},
        _("The red figure is the risk of losing the cell. At home, scouting would have none."),
    )


def _scout_alone() -> Task:
    return Task(
        make_order(SCOUT, FAR, [PLAYERS_CELL]),
        _("Scout."),
        _("You have no second cell, so your own prepares next round's strike."),
        _("Your own cell travels safely. Any other would risk being lost on the way."),
    )


def _strike(position: Position, names: Names) -> Task:
    places = position.scouted or tuple(position.tribes)
    order = make_order(STRIKE, max(places, key=lambda key: position.tribes[key].insurgency), [PLAYERS_CELL])
    if not position.scouted:
        reason = _("Nothing is scouted, so your own cell attacks the Watchers where the mood is best.")
        return Task(order, _("Strike."), reason, _("Scouting would have made the chance better."))
    before, after = (
        percent(odds(names.rules, each, order).success) for each in (replace(position, scouted=()), position)
    )
    return Task(
        order,
        _("Strike."),
        _("Attack the Watchers where you have scouted. Your own cell is never lost, so it dares the most."),
        _("Scouting has raised its chance from %(before)s to %(after)s.")
        % {"before": before, "after": after},
    )


def _stir(cell: str, home: str, names: Names) -> Task:
    return Task(
        make_order(STIR, home, [cell]),
        _("Stir up a tribe."),
        _("%(cell)s is safest at home, and can raise the Insurgency there.") % {"cell": names.cell(cell)},
        _("The higher a tribe's Insurgency, the better its mood, and your chances there."),
    )
