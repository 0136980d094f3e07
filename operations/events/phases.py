"""The events of a round, in the order that they happen."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from msgspec.structs import replace

from insurgency.rules import (
    Execution,
    OperationReport,
    Order,
    Outcome,
    Position,
    Recruit,
    Refusal,
    Unrest,
    Verdict,
    WatcherOrder,
    WatcherReport,
    apply_unrest,
)
from insurgency.rules.ruleset import Capacity
from operations.models import Phase
from tribes.describe import result_of
from tribes.names import Names, local
from tribes.viewers import Audience

from .happening import GameState, Happening, Lasting
from .refusals import explain

SealReason = Literal["ready", "time", "deadline"]


def order_tags(order: Order) -> Iterator[str]:
    yield f"tribe:{order.habitat}"
    yield f"operation:{order.type}"
    yield from (f"cell:{cell}" for cell in order.cells)


def order_words(order: Order, names: Names) -> dict[str, str]:
    return {
        "operation": names.operation(order.type),
        "tribe": names.tribe(order.habitat),
        "cells": names.cell_list(order.cells),
    }


def loss_words(lost: Iterable[str], names: Names) -> str:
    return " " + _("Lost: %(cells)s.") % {"cells": names.cell_list(lost)} if lost else ""


def mission_words(result: str) -> str:
    return {
        "failure": _("The mission fails."),
        "costly": _("The mission succeeds, at a cost."),
        "success": _("The mission succeeds."),
        "triumph": _("The mission is a triumph."),
    }[result]


def watchers_words(habitat: str, operation: str | None, names: Names) -> str:
    """An operation that the players do not see has no name."""
    sentence = (
        _("The Watchers act in the %(tribe)s habitat: %(operation)s.")
        if operation
        else _("The Watchers' hand is felt in the %(tribe)s habitat.")
    )
    return sentence % {"tribe": names.tribe(habitat), "operation": local(operation or "")}


class RoundOpened(Happening, frozen=True):
    sentence: ClassVar = gettext_lazy("Round %(number)s begins.")
    number: int

    def apply(self, state: GameState) -> GameState:
        return replace(state, round=self.number, phase=Phase.INSURGENCY)


class RulesetTakenUp(Happening, frozen=True):
    """Only the GM reads this event, since a new edition may differ only in a secret."""

    audience: ClassVar = Audience.GM
    sentence: ClassVar = gettext_lazy("Edition %(edition)s of the house rules is in force.")
    edition: int
    capacity: Capacity

    def apply(self, state: GameState) -> GameState:
        return replace(state, edition=self.edition, capacity=self.capacity)


class RulesChanged(Happening, frozen=True):
    sentence: ClassVar = gettext_lazy("The changed house rules apply from this round on.")
    position: Position

    def apply(self, state: GameState) -> GameState:
        return replace(state, position=self.position)


class SeedsDrawn(Lasting, frozen=True):
    sentence: ClassVar = gettext_lazy("The seeds of the dice are drawn, and their hashes published.")
    public_hash: str
    capacity_hash: str


class SeedsKept(Lasting, frozen=True):
    audience: ClassVar = Audience.NOBODY
    public: str
    capacity: str


class GameSeedKept(Lasting, frozen=True):
    """A solo game's dice all follow from `key`, which follows from the `code` that friends can share."""

    audience: ClassVar = Audience.NOBODY
    code: str
    key: str


class SeedsRevealed(Lasting, frozen=True):
    """All public seeds of the round are listed. An undo draws fresh ones, so there may be several."""

    sentence: ClassVar = gettext_lazy("The seed of the public dice is revealed.")
    seeds: tuple[str, ...]


class UnrestRolled(Happening, frozen=True):
    rolls: tuple[Unrest, ...]
    typed: bool = False

    def apply(self, state: GameState) -> GameState:
        return replace(state, phase=Phase.PLANNING, position=apply_unrest(state.position, self.rolls))

    def words(self, names: Names) -> str:
        changes = (
            f"{names.tribe(roll.tribe)} {roll.before}"
            + (f" → {roll.after}" if roll.after != roll.before else "")
            for roll in self.rolls
        )
        return _("Unrest stirs: %(changes)s.") % {"changes": ", ".join(changes)}

    def tags(self) -> Iterable[str]:
        return (f"tribe:{roll.tribe}" for roll in self.rolls)


class OrderDropped(Happening, frozen=True):
    """The seal dropped an order that had become illegal. Only the GM is told of the Watchers' orders."""

    name: str
    habitat: str
    code: str
    about: dict[str, str | int]

    def words(self, names: Names) -> str:
        return _("Dropped when the plans were sealed: %(operation)s (%(tribe)s). %(reason)s") % {
            "operation": local(self.name),
            "tribe": names.tribe(self.habitat),
            "reason": explain(Refusal(self.code, **self.about), names),
        }


class PlansSealed(Happening, frozen=True):
    """The seal holds the Resistance's plan, its notes by order id, and the position that every roll uses."""

    reason: SealReason
    orders: tuple[Order, ...]
    notes: dict[str, str]
    position: Position
    # If this is true, the mission's complication avoids the lines of recent rounds. Seals from earlier
    # releases have False, so that their complications stay the same.
    rests_complications: bool = False

    def next_phase(self) -> Phase:
        return Phase.EXECUTION

    def words(self, names: Names) -> str:
        why = {
            "ready": _("Both sides are ready, and the plans are sealed."),
            "time": _("Planning is ended, and the plans are sealed."),
            "deadline": _("The deadline has come, and the plans are sealed."),
        }
        count = len(self.orders)
        size = ngettext(
            "The Resistance has %(count)s operation.", "The Resistance has %(count)s operations.", count
        )
        return f"{why[self.reason]} {size % {'count': count}}"


class WatchersSealed(Happening, frozen=True):
    """The Watchers' seal holds their plan, with each operation's name and note by habitat."""

    audience: ClassVar = Audience.GM
    orders: tuple[WatcherOrder, ...]
    titles: dict[str, str]
    notes: dict[str, str]

    def words(self, names: Names) -> str:
        if not self.orders:
            return _("The Watchers stay in their hangars.")
        plan = (f"{local(self.titles[o.habitat])} ({names.tribe(o.habitat)})" for o in self.orders)
        return _("The Watchers' plan: %(plan)s.") % {"plan": ", ".join(plan)}

    def tags(self) -> Iterable[str]:
        return (f"tribe:{order.habitat}" for order in self.orders)


class Executed(Happening, frozen=True):
    audience: ClassVar = Audience.GM
    sentence: ClassVar = gettext_lazy("The operations are rolled.")
    execution: Execution
    typed: bool = False

    def next_phase(self) -> Phase:
        return Phase.MISSION if self.execution.open_mission else Phase.RECORDS


class MissionDecided(Happening, frozen=True):
    audience: ClassVar = Audience.GM
    verdict: Verdict
    outcome: Outcome
    note: str = ""
    typed: bool = False

    def next_phase(self) -> Phase:
        return Phase.RECORDS

    def words(self, names: Names) -> str:
        return mission_words(result_of(self.outcome))


class OperationReported(Happening, frozen=True):
    """`note` is the players' note on the order, `mission_note` the GM's on how it was played."""

    report: OperationReport
    note: str = ""
    mission_note: str = ""
    typed: bool = False

    def words(self, names: Names) -> str:
        sentence = {
            "failure": _("%(operation)s in the %(tribe)s habitat fails (%(cells)s)."),
            "costly": _("%(operation)s in the %(tribe)s habitat succeeds, at a cost (%(cells)s)."),
            "success": _("%(operation)s in the %(tribe)s habitat succeeds (%(cells)s)."),
            "triumph": _("%(operation)s in the %(tribe)s habitat is a triumph (%(cells)s)."),
        }[result_of(self.report)] % order_words(self.report.order, names)
        hurt = " " + _("The Watchers were hurt.") if self.report.hurt_watchers else ""
        return sentence + hurt + loss_words(self.report.lost, names)

    def tags(self) -> Iterable[str]:
        yield from order_tags(self.report.order)
        yield "outcome:success" if self.report.success else "outcome:failure"
        if self.report.grade:
            yield f"outcome:{self.report.grade}"
        if self.report.lost:
            yield "outcome:lost"


class WatchersReported(Happening, frozen=True):
    report: WatcherReport
    typed: bool = False

    def words(self, names: Names) -> str:
        report = self.report
        return watchers_words(report.habitat, report.name, names) + loss_words(report.lost, names)

    def tags(self) -> Iterable[str]:
        yield f"tribe:{self.report.habitat}"
        yield from (f"cell:{cell}" for roll in self.report.dangers for cell in roll.danger.cells)
        if self.report.lost:
            yield "outcome:lost"


class CapacityRecorded(Happening, frozen=True):
    audience: ClassVar = Audience.GM
    sentence: ClassVar = gettext_lazy("Capacity: %(before)s → %(after)s.")
    before: Capacity
    after: Capacity

    def apply(self, state: GameState) -> GameState:
        return replace(state, capacity=self.after)


class RecordsKept(Happening, frozen=True):
    """This event closes the round. `after` is the position at its end."""

    before: Position
    after: Position
    lost: tuple[str, ...]
    recruits: tuple[Recruit, ...]

    def apply(self, state: GameState) -> GameState:
        return replace(state, phase=Phase.CLOSED, position=self.after)

    def words(self, names: Names) -> str:
        return " ".join(
            [_("The report is published."), *(recruit_words(recruit, names) for recruit in self.recruits)]
        )

    def tags(self) -> Iterable[str]:
        yield from (f"tribe:{recruit.tribe}" for recruit in self.recruits)
        yield from (f"cell:{recruit.cell}" for recruit in self.recruits if recruit.cell)


def recruit_words(recruit: Recruit, names: Names) -> str:
    tribe = names.tribe(recruit.tribe)
    if recruit.cell and not names.find_cell(recruit.cell):
        # In the GM's preview the cell has no name yet.
        return _("A new cell is founded in the %(tribe)s habitat.") % {"tribe": tribe}
    if recruit.cell:
        return _("A new cell, %(cell)s, is founded in the %(tribe)s habitat.") % {
            "cell": names.cell(recruit.cell),
            "tribe": tribe,
        }
    return _("No new cell in the %(tribe)s habitat: the tribe has no room for another.") % {"tribe": tribe}


class WatchersBroken(Happening, frozen=True):
    sentence: ClassVar = gettext_lazy("The Watchers are broken!")


class WatchersMended(Happening, frozen=True):
    """Everyone heard that the Watchers were broken, so everyone hears when they have Capacity again."""

    sentence: ClassVar = gettext_lazy("The Watchers are no longer broken.")


def whole_execution(executed: Executed, mission: MissionDecided | None) -> Execution:
    return executed.execution.with_outcome(mission.outcome) if mission else executed.execution


def noted_outcomes(
    sealed: PlansSealed, executed: Executed, mission: MissionDecided | None
) -> Iterator[tuple[Outcome, str, str, bool]]:
    """Yield each outcome with the players' note, the GM's note, and whether any of its dice were typed."""
    for outcome in whole_execution(executed, mission).outcomes:
        note = sealed.notes.get(outcome.order.id, "")
        if mission and outcome.order.is_mission:
            yield outcome, note, mission.note, executed.typed or mission.typed
        else:
            yield outcome, note, "", executed.typed
