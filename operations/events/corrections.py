"""The events by which the GM corrects the position, or takes play back."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from insurgency.rules.position import found_cell
from insurgency.rules.ruleset import MAX_INSURGENCY, Capacity, Population
from operations.models import Event, Phase
from tribes.names import Names
from tribes.viewers import Audience

from . import phases
from .happening import KINDS, GameState, Happening, Lasting
from .reasons import in_readers_language
from .tabletop import LOCK_KINDS

TribeValue = Literal["population", "insurgency"]


def _placed(state: GameState, **changes: object) -> GameState:
    return replace(state, position=replace(state.position, **changes))


def _switched(keys: tuple[str, ...], key: str, on: bool) -> tuple[str, ...]:
    return tuple(sorted({*keys, key} if on else set(keys) - {key}))


class Correction(Happening, frozen=True):
    """A correction is a change that the GM makes directly, without a roll."""

    abstract: ClassVar = True
    reason: str

    @property
    def why(self) -> str:
        return in_readers_language(self.reason)

    def change(self, names: Names) -> str:
        """Say what was changed, without the reason."""
        return super().words(names)

    def words(self, names: Names) -> str:
        return _("%(change)s Reason: %(reason)s") % {"change": self.change(names), "reason": self.why}


class TribeCorrected(Correction, frozen=True):
    tribe: str
    value: TribeValue
    before: Population
    after: Population

    def __post_init__(self) -> None:
        if self.value == "insurgency" and self.after > MAX_INSURGENCY:
            raise ValueError(f"Insurgency cannot be above {MAX_INSURGENCY}")

    def apply(self, state: GameState) -> GameState:
        tribes = state.position.tribes
        corrected = replace(tribes[self.tribe], **{self.value: self.after})
        return _placed(state, tribes={**tribes, self.tribe: corrected})

    def change(self, names: Names) -> str:
        sentence = (
            _("Population of the %(tribe)s tribe: %(before)s → %(after)s.")
            if self.value == "population"
            else _("Insurgency of the %(tribe)s tribe: %(before)s → %(after)s.")
        )
        return sentence % self.placeholders(names)


class ScoutingCorrected(Correction, frozen=True):
    tribe: str
    before: bool
    after: bool

    def apply(self, state: GameState) -> GameState:
        return _placed(state, scouted=_switched(state.position.scouted, self.tribe, self.after))

    def change(self, names: Names) -> str:
        sentence = (
            _("The %(tribe)s habitat counts as scouted.")
            if self.after
            else _("The %(tribe)s habitat no longer counts as scouted.")
        )
        return sentence % self.placeholders(names)


class CheckpointCorrected(Correction, frozen=True):
    """In `before` and `after`, True means that the checkpoint is abandoned."""

    tribe: str
    before: bool
    after: bool

    def apply(self, state: GameState) -> GameState:
        return _placed(state, abandoned=_switched(state.position.abandoned, self.tribe, self.after))

    def change(self, names: Names) -> str:
        sentence = (
            _("The checkpoint of the %(tribe)s habitat is abandoned.")
            if self.after
            else _("The checkpoint of the %(tribe)s habitat is guarded again.")
        )
        return sentence % self.placeholders(names)


class DisinformationCorrected(Correction, frozen=True):
    before: bool
    after: bool

    def apply(self, state: GameState) -> GameState:
        return _placed(state, disinformation=self.after)

    def change(self, names: Names) -> str:
        if self.after:
            return _("The Resistance gains the Disinformation bonus.")
        return _("The Resistance loses the Disinformation bonus.")


class CapacityCorrected(Correction, frozen=True):
    audience: ClassVar = Audience.GM
    before: Capacity
    after: Capacity
    sentence: ClassVar = gettext_lazy("Capacity: %(before)s → %(after)s.")

    def apply(self, state: GameState) -> GameState:
        return replace(state, capacity=self.after)


class CellCorrection(Correction, frozen=True):
    abstract: ClassVar = True
    cell: str
    home: str


class CellAdded(CellCorrection, frozen=True):
    sentence: ClassVar = gettext_lazy("A new cell, %(cell)s, is founded in the %(tribe)s habitat.")

    def apply(self, state: GameState) -> GameState:
        return replace(state, position=found_cell(state.position, self.home)[0])


class CellDestroyed(CellCorrection, frozen=True):
    sentence: ClassVar = gettext_lazy("The cell %(cell)s of the %(tribe)s tribe is lost.")

    def apply(self, state: GameState) -> GameState:
        cells = state.position.cells
        return _placed(state, cells={key: home for key, home in cells.items() if key != self.cell})

    def tags(self) -> Iterable[str]:
        return [*super().tags(), "outcome:lost"]


class CellRestored(CellCorrection, frozen=True):
    sentence: ClassVar = gettext_lazy("The cell %(cell)s of the %(tribe)s tribe is restored.")

    def apply(self, state: GameState) -> GameState:
        return _placed(state, cells={**state.position.cells, self.cell: self.home})


# In the log, each phase's run begins with an event of one of these kinds.
PHASE_BEGINNINGS = {
    Phase.INSURGENCY: (phases.UnrestRolled.kind,),
    Phase.PLANNING: (phases.OrderDropped.kind, phases.WatchersSealed.kind),
    Phase.EXECUTION: (phases.Executed.kind,),
    Phase.MISSION: (phases.MissionDecided.kind,),
    Phase.RECORDS: (
        phases.OperationReported.kind,
        phases.WatchersReported.kind,
        phases.CapacityRecorded.kind,
    ),
}


class Undone(Lasting, frozen=True):
    """Play went back to where `round` waited for `phase` to be run.

    It names no event and counts none, since either would tell of the other side's secrets.
    """

    round: int
    phase: Phase
    # The plans count as seen if the undo took back a seal, or the lock on the Watchers' plan.
    plans_seen: bool = False
    reason: str = ""
    # With `lock`, the undo took back only the lock on the Watchers' plan, and planning goes on.
    lock: bool = False

    def takes_back(self, in_force: Sequence[Event]) -> list[Event]:
        """Pick the events that this undo takes back. `in_force` lists the earlier ones not yet undone."""
        if self.lock:
            return [event for event in in_force if event.round == self.round and event.kind in LOCK_KINDS]
        beginnings = PHASE_BEGINNINGS.get(self.phase, ())
        for place, event in enumerate(in_force):
            if event.round == self.round and event.kind in beginnings:
                return [later for later in in_force[place:] if KINDS[later.kind].undoable]
        return []

    def words(self, names: Names) -> str:
        sentences = [self.headline]
        if self.plans_seen:
            sentences.append(_("The round is marked as one whose plans were seen."))
        if self.reason:
            sentences.append(_("Reason: %(reason)s") % {"reason": self.reason})
        return " ".join(sentences)

    @property
    def headline(self) -> str:
        if self.lock:
            return _("Undone: the lock on the Watchers' plan in round %(number)s.") % {"number": self.round}
        sentence = {
            Phase.INSURGENCY: _("Undone: round %(number)s starts again, before its unrest roll."),
            Phase.PLANNING: _("Undone: the sealing of round %(number)s. Both plans are open again."),
            Phase.EXECUTION: _("Undone: the execution of round %(number)s. It will be rolled afresh."),
            Phase.MISSION: _("Undone: the outcome of the mission in round %(number)s."),
        }.get(self.phase, _("Undone: the report of round %(number)s."))
        return sentence % {"number": self.round}
