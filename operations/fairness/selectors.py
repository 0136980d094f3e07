"""A round's seeds and rolls, recomputed from nothing but what the viewer may read."""

from dataclasses import dataclass, field
from typing import Literal

from insurgency.rules import Faces, SeededDice, seed_hash

from ..log.selectors import every
from ..missions.happenings import MissionSecret, MissionStep
from ..models import Event
from ..phases import happenings as h
from ..phases.sheet import RoundSheet
from ..scene import Entry, Scene
from .happenings import SeedsLeftBehind
from .rolls import Throw, throws

State = Literal["matches", "differs", "typed", "waiting", "unknown"]


@dataclass(frozen=True)
class Seed:
    hash: str
    # None until it is revealed.
    value: str | None


@dataclass(frozen=True)
class Draw:
    number: int
    public: Seed
    capacity: Seed
    # Drawn before an import, which brings no secret seed along.
    before_import: bool


@dataclass(frozen=True)
class CheckedRoll:
    throw: Throw
    undone: bool
    state: State
    draw: int | None = None
    recomputed: Faces = ()


@dataclass
class Proof:
    draws: list[Draw]
    public: list[CheckedRoll] = field(default_factory=list)
    capacity: list[CheckedRoll] = field(default_factory=list)
    mission: list[CheckedRoll] = field(default_factory=list)
    enemies: list[CheckedRoll] = field(default_factory=list)

    @property
    def matching(self) -> int:
        """Without the enemies' rolls, since the number shows on a shared screen."""
        return sum(roll.state == "matches" for roll in (*self.public, *self.capacity, *self.mission))

    @property
    def differing(self) -> int:
        rolls = (*self.public, *self.capacity, *self.mission, *self.enemies)
        return sum(roll.state == "differs" for roll in rolls)

    @property
    def example(self) -> tuple[str | None, Throw] | None:
        """A seed and one of its rolls, for the reader to try."""
        for roll in self.public:
            if roll.state == "matches" and roll.draw:
                return self.draws[roll.draw - 1].public.value, roll.throw
        return None


def dice_rounds(scene: Scene) -> list[int]:
    drawn = scene.events().filter(kind=h.SeedsDrawn.kind, round__lte=scene.number)
    return list(drawn.order_by("round").values_list("round", flat=True).distinct())


def prove(scene: Scene, number: int) -> Proof:
    log = RoundSheet(scene, number).log
    proof = Proof(_draws(scene, number, log))
    drawn = at_seal = 0
    for entry in log:
        newest = proof.draws[drawn - 1 : drawn]
        match happening := entry.happening:
            case h.SeedsDrawn():
                drawn += 1
            case h.PlansSealed():
                at_seal = drawn
            case h.UnrestRolled():
                proof.public += [_check(t, entry, happening.typed, newest) for t in throws(happening)]
            case h.OperationReported() | h.WatchersReported():
                # A report comes later than its rolls, and an undo may have drawn seeds in between.
                since_seal = proof.draws[at_seal - 1 : drawn]
                proof.public += [_check(t, entry, happening.typed, since_seal) for t in throws(happening)]
            case h.Executed() | h.MissionDecided() if scene.campaign.revealed:
                secret = [throw for throw in throws(happening) if throw.capacity]
                proof.capacity += [_check(throw, entry, happening.typed, newest) for throw in secret]
            case MissionStep() | MissionSecret():
                listed = proof.mission if isinstance(happening, MissionStep) else proof.enemies
                listed += [_check(throw, entry, False, newest) for throw in throws(happening)]
    return proof


def _draws(scene: Scene, number: int, log: list[Entry]) -> list[Draw]:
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
        Draw(
            place,
            Seed(drawn.public_hash, known.get(drawn.public_hash)),
            Seed(drawn.capacity_hash, known.get(drawn.capacity_hash)),
            place <= older and drawn.public_hash not in known,
        )
        for place, drawn in enumerate(hashes, 1)
    ]


def _check(throw: Throw, entry: Entry, typed: bool, draws: list[Draw]) -> CheckedRoll:
    if typed:
        return CheckedRoll(throw, entry.undone, "typed")
    recomputed: Faces = ()
    unrevealed = None
    for draw in draws:
        seed = (draw.capacity if throw.capacity else draw.public).value
        if seed is None:
            unrevealed = draw
            continue
        recomputed = SeededDice(seed).roll(throw.label, len(throw.faces), throw.sides)
        if recomputed == throw.faces:
            return CheckedRoll(throw, entry.undone, "matches", draw.number)
    if unrevealed:
        return CheckedRoll(throw, entry.undone, "unknown" if unrevealed.before_import else "waiting")
    return CheckedRoll(throw, entry.undone, "differs", recomputed=recomputed)
