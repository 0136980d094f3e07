"""What the lesson says about a result. Every sentence is chosen by what was really rolled."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from insurgency.rules import DangerRoll, OperationReport, Outcome
from operations.reading.telling import Telling
from tribes.names import Names

from .arrangement import RECRUIT, ROUNDS, SCOUT, STRIKE


def remarks_on(telling: Telling) -> list[str]:
    if telling.is_over:
        return [_moral(telling)]
    if not telling.index:
        if telling.report.operations:
            return [_("Both sides planned in secret, and the dice have fallen. Watch how it went.")]
        return [_("No cell had an order, so none of them did anything this round.")]
    return [remark for card in telling.beat.operations for remark in _on_operation(card.outcome, telling)]


def _on_operation(outcome: Outcome | OperationReport, telling: Telling) -> Iterator[str]:
    if outcome.pool.scouting:
        yield _("Scouting added %(dice)s success dice.") % {"dice": outcome.pool.scouting}
    yield _gain(outcome, telling) if outcome.success else _("No success die shows a 6, so it failed.")
    for roll in outcome.dangers:
        yield from _on_danger(roll, telling.report.names)


def _gain(outcome: Outcome | OperationReport, telling: Telling) -> str:
    order, report = outcome.order, telling.report
    if order.type == RECRUIT:
        founded = report.changes.founded if report.changes else ()
        if any(recruit.order == order.id and recruit.cell for recruit in founded):
            return _("One 6 is enough: you have a new cell, at home in this habitat.")
        return _("It succeeded, but this tribe has no room for another cell.")
    if order.type == SCOUT:
        words = _("The scouting is worth %(dice)s more success dice here, in the next round only.")
        return words % {"dice": report.names.rules.scouting_dice}
    if order.type == STRIKE:
        return _("A 6: the strike costs the Watchers some of their Capacity, their hidden strength.")
    return _("A 6: the word spreads, and adds to this tribe's Insurgency.")


def _on_danger(roll: DangerRoll, names: Names) -> Iterator[str]:
    cell, danger = {"cell": names.cell_list(roll.danger.cells)}, roll.danger
    if danger.distance and danger.watchers:
        yield _("The journey added to the danger, and so did a hidden patrol.")
    elif danger.distance:
        yield _("The journey added to the danger.")
    elif danger.watchers:
        yield _("A hidden patrol added to the danger.")
    if roll.lost:
        yield _("A danger die shows a 1, so %(cell)s is lost.") % cell
    elif roll.faces:
        yield _("No danger die shows a 1, so %(cell)s is safe.") % cell


def _moral(telling: Telling) -> str:
    report, position = telling.report, telling.position
    if report.number == ROUNDS:
        return _("That was the last round of the lesson. Go on to see what you have achieved.")
    if fatal := [card.outcome for card in report.operations if card.outcome.lost]:
        if any(outcome.success for outcome in fatal):
            return _("What a lost cell has achieved still counts. Losses happen, so keep recruiting.")
        return _("Losses happen, so weigh the red figure against the chance, and keep recruiting.")
    if position.scouted:
        return _("What you have scouted helps only in the next round, so use it at once.")
    if len(position.cells) > len(telling.start.cells):
        return _(
            "A new cell takes orders from the next round on. Each round begins with unrest, which "
            "adds a little to every tribe's Insurgency."
        )
    return _("You have no more cells than before. Only recruiting brings more orders a round.")
