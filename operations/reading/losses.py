"""Why cells were lost, in words that a newcomer can follow."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from insurgency.rules import DangerRoll
from operations.events.corrections import CellDestroyed
from tribes.names import local

from .report import RoundReport


class Loss(NamedTuple):
    cells: str
    # The occasion is the operation and its habitat. It is blank for a cell that was not lost to a roll.
    occasion: str
    faces: tuple[int, ...]
    why: str


def why_lost(roll: DangerRoll, by_the_watchers: bool = False) -> str:
    """`by_the_watchers` is for a roll that a Watcher operation forces on the cells at home in its habitat."""
    danger = roll.danger
    if by_the_watchers:
        return _("The Watchers struck at its home, and a danger die showed a 1.")
    if roll.graded:
        return _("The mission's outcome called for more danger dice, and one showed a 1.")
    sources = (
        (danger.operation, _("%(dice)s for the operation")),
        (danger.distance, _("%(dice)s for the distance")),
        (danger.watchers, _("%(dice)s from the Watchers")),
    )
    parts = ", ".join(words % {"dice": dice} for dice, words in sources if dice)
    return _("A danger die showed a 1. The dice: %(parts)s.") % {"parts": parts}


def losses_in(report: RoundReport) -> list[Loss]:
    names = report.names
    occasions = [
        (names.operation(card.outcome.order.type), card.outcome.order.habitat, card.outcome.dangers, False)
        for card in report.operations
    ] + [
        (local(card.name) if card.name else _("Unseen work"), card.habitat, card.dangers, True)
        for card in report.watchers
    ]
    rolled = [
        Loss(names.cell_list(roll.lost), f"{name} · {names.tribe(at)}", roll.faces, why_lost(roll, raided))
        for name, at, rolls, raided in occasions
        for roll in rolls
        if roll.lost
    ]
    decreed = report.every(CellDestroyed)
    return rolled + [Loss(names.cell(each.cell), "", (), each.words(names)) for each in decreed]
