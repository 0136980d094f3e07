"""A d20 with accuracy and difficulty, and narrative checks with their exact odds."""

from fractions import Fraction
from typing import Literal

from insurgency.rules import Faces, Refusal

from .steps import StepRecorder, Terse

Kind = Literal["plain", "risky", "heroic"]
Result = Literal["failure", "complication", "success"]

TARGET = 10
HEROIC = 20


class D20(Terse, frozen=True):
    face: int
    bonus: int
    # `net` is accuracy minus difficulty. One d6 is rolled for each point of it.
    net: int
    edge_faces: Faces

    @property
    def edge(self) -> int:
        return max(self.edge_faces, default=0) * (1 if self.net > 0 else -1)

    @property
    def total(self) -> int:
        return self.face + self.bonus + self.edge


def roll_d20(recorder: StepRecorder, unit: str, bonus: int, net: int, whose: str = "") -> D20:
    (face,) = recorder.roll(f"{whose}d20", 1, 20, unit)
    return D20(face, bonus, net, recorder.roll(f"{whose}edge", abs(net), private=unit))


class Check(Terse, frozen=True):
    kind: Kind = "plain"
    bonus: int = 0
    accuracy: int = 0
    difficulty: int = 0
    target: int = TARGET

    @property
    def net(self) -> int:
        return self.accuracy - self.difficulty

    @property
    def goal(self) -> int:
        return HEROIC if self.kind == "heroic" else self.target

    def result(self, total: int) -> Result:
        if total < self.goal:
            return "failure"
        return "complication" if self.kind == "risky" and total < HEROIC else "success"

    def pushed(self) -> "Check":
        if self.kind == "heroic":
            raise Refusal("heroic-push", field="push")
        return Check("risky", self.bonus, self.accuracy, self.difficulty, self.target)


class CheckOdds(Terse, frozen=True):
    failure: Fraction
    complication: Fraction
    success: Fraction

    @property
    def goal(self) -> Fraction:
        return 1 - self.failure


def edge_chances(net: int) -> dict[int, Fraction]:
    """Maps each amount that the highest d6 can add or subtract to its chance."""
    if not net:
        return {0: Fraction(1)}
    dice, sign = abs(net), 1 if net > 0 else -1
    return {sign * face: Fraction(face**dice - (face - 1) ** dice, 6**dice) for face in range(1, 7)}


def check_odds(check: Check, push: bool = False) -> CheckOdds:
    """With `push`, the odds assume that the player pushes a failed check."""
    chances = dict.fromkeys(("failure", "complication", "success"), Fraction(0))
    for edge, chance in edge_chances(check.net).items():
        for face in range(1, 21):
            chances[check.result(face + check.bonus + edge)] += chance / 20
    first = CheckOdds(**chances)
    if not push:
        return first
    again, failed = check_odds(check.pushed()), first.failure
    return CheckOdds(
        failed * again.failure,
        first.complication + failed * again.complication,
        first.success + failed * again.success,
    )
