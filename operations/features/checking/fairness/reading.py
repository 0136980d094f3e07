"""A round's seeds and rolls, recomputed from nothing but what the viewer may read."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from insurgency.rules import Faces, SeededDice, seed_hash
from operations.events import phases as h
from operations.events.log import every
from operations.features.missions.happenings import MissionSecret, MissionStep
from operations.models import Event
from operations.reading.report import RoundReport
from operations.reading.status import last_round_of
from operations.state.scene import Entry, Scene

from .happenings import SeedsLeftBehind
from .rolls import LoggedRoll, throws

State = Literal["matches", "differs", "typed", "waiting", "unknown"]


@dataclass(frozen=True)
class SeedDraw:
    number: int
    hashes: h.SeedsDrawn
    # Each of the two seeds is None until it is revealed.
    public: str | None
    capacity: str | None
    # A seed that was drawn before an import may be missing, as an import brings no secret seed along.
    before_import: bool


@dataclass(frozen=True)
class CheckedRoll:
    throw: LoggedRoll
    cell_names: str
    undone: bool
    state: State
    draw: SeedDraw
    recomputed: Faces


@dataclass
class Proof:
    draws: list[SeedDraw]
    public: list[CheckedRoll] = field(default_factory=list)
    capacity: list[CheckedRoll] = field(default_factory=list)
    mission: list[CheckedRoll] = field(default_factory=list)
    enemies: list[CheckedRoll] = field(default_factory=list)

    @property
    def matching(self) -> int:
        """The enemies' rolls are not counted, since the number shows on a shared screen."""
        return sum(roll.state == "matches" for roll in (*self.public, *self.capacity, *self.mission))

    @property
    def differing(self) -> int:
        rolls = (*self.public, *self.capacity, *self.mission, *self.enemies)
        return sum(roll.state == "differs" for roll in rolls)

    @property
    def example(self) -> CheckedRoll | None:
        return next((roll for roll in self.public if roll.state == "matches" and not roll.undone), None)


def dice_rounds(scene: Scene) -> list[int]:
    """List the rounds with seeds. One opened after the campaign's end counts only if it has a roll."""
    rolled = scene.events().filter(kind=h.UnrestRolled.kind, round=scene.number)
    last = scene.number if last_round_of(scene) == scene.number or rolled.exists() else last_round_of(scene)
    drawn = scene.events().filter(kind=h.SeedsDrawn.kind, round__lte=last)
    return list(drawn.order_by("round").values_list("round", flat=True).distinct())


def prove(scene: Scene, number: int) -> Proof:
    log = RoundReport(scene, number).log
    proof = Proof(_draws(scene, number, log))
    behind_reports = _rollings_behind_reports(scene, number)
    drawn, reported = -1, set()
    for entry in log:
        match happening := entry.happening:
            case h.SeedsDrawn():
                drawn += 1
            case h.UnrestRolled():
                proof.public += [
                    _check(t, entry, happening.typed, proof.draws[drawn]) for t in throws(happening)
                ]
            case h.OperationReported() | h.WatchersReported():
                executed, decided = next(behind_reports)
                mission = isinstance(happening, h.OperationReported) and happening.report.order.is_mission
                for throw in throws(happening):
                    rolling = decided if mission and throw.waits_for_the_outcome else executed
                    # After an undo, keeping the records again reports the same roll a second time.
                    if (rolling, throw.label) not in reported:
                        reported.add((rolling, throw.label))
                        checked = _check(throw, entry, happening.typed, proof.draws[rolling.draw])
                        proof.public.append(replace(checked, undone=rolling.undone))
            case h.Executed() | h.MissionDecided() if scene.campaign.revealed:
                secret = [throw for throw in throws(happening) if throw.capacity]
                proof.capacity += [_check(t, entry, happening.typed, proof.draws[drawn]) for t in secret]
            case MissionStep() | MissionSecret():
                listed = proof.mission if isinstance(happening, MissionStep) else proof.enemies
                listed += [_check(throw, entry, False, proof.draws[drawn]) for throw in throws(happening)]
    return proof


class _Rolling(NamedTuple):
    """A rolling is the event in which dice were rolled, as opposed to the one that reports them."""

    sequence: int
    # `draw` is the index of the seeds that were in force.
    draw: int
    undone: bool


def _rollings_behind_reports(scene: Scene, number: int) -> Iterator[tuple[_Rolling, _Rolling]]:
    """Yield, for each report, the execution and the mission's outcome whose dice it tells of.

    Seeds may be drawn between a roll and its report. The rolls are the GM's events, so this reads only their
    order, which everyone saw as the change of phase.
    """
    events = Event.objects.filter(campaign=scene.campaign, round=number)
    drawn = -1
    executed = decided = _Rolling(0, drawn, False)
    for kind, sequence, undone in events.values_list("kind", "sequence", "undone"):
        if kind == h.SeedsDrawn.kind:
            drawn += 1
        elif kind == h.Executed.kind:
            executed = decided = _Rolling(sequence, drawn, undone)
        elif kind == h.MissionDecided.kind:
            decided = _Rolling(sequence, drawn, undone)
        elif kind in (h.OperationReported.kind, h.WatchersReported.kind):
            yield executed, decided


def _draws(scene: Scene, number: int, log: list[Entry]) -> list[SeedDraw]:
    seeds = [seed for e in log if isinstance(e.happening, h.SeedsRevealed) for seed in e.happening.seeds]
    if scene.campaign.revealed:
        for kept in every(Event.objects.filter(campaign=scene.campaign, round=number), h.SeedsKept):
            seeds += [kept.public, kept.capacity]
    known = {seed_hash(seed): seed for seed in seeds}
    # An import in an earlier round counts too: play may have been undone to there.
    imported = scene.events().filter(kind=SeedsLeftBehind.kind).values_list("sequence", flat=True).last() or 0
    older = scene.events().filter(kind=h.SeedsDrawn.kind, round=number, sequence__lt=imported).count()
    hashes = [entry.happening for entry in log if isinstance(entry.happening, h.SeedsDrawn)]
    return [
        SeedDraw(
            place,
            drawn,
            known.get(drawn.public_hash),
            known.get(drawn.capacity_hash),
            place <= older and drawn.public_hash not in known,
        )
        for place, drawn in enumerate(hashes, 1)
    ]


def _check(throw: LoggedRoll, entry: Entry, typed: bool, draw: SeedDraw) -> CheckedRoll:
    seed = draw.capacity if throw.capacity else draw.public
    recomputed = SeededDice(seed).roll(throw.label, len(throw.faces), throw.sides) if seed else ()
    state: State
    if typed:
        state = "typed"
    elif not seed:
        state = "unknown" if draw.before_import else "waiting"
    else:
        state = "matches" if recomputed == throw.faces else "differs"
    return CheckedRoll(throw, entry.names.cell_list(throw.cells), entry.undone, state, draw, recomputed)
