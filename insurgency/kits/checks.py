"""Narrative checks on a d20 with accuracy and difficulty, and their exact odds."""

from fractions import Fraction
from typing import Literal, get_args

from insurgency.rules import Refusal

from .steps import Terse

Kind = Literal["plain", "risky", "heroic"]
Result = Literal["failure", "complication", "success"]

TARGET = 10
HEROIC = 20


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


def edge_chances(net: int) -> dict[int, Fraction]:
    """Maps each amount that the highest d6 can add or subtract to its chance."""
    if not net:
        return {0: Fraction(1)}
    dice, sign = abs(net), 1 if net > 0 else -1
    return {sign * face: Fraction(face**dice - (face - 1) ** dice, 6**dice) for face in range(1, 7)}


def check_odds(check: Check) -> dict[Result, Fraction]:
    chances = dict.fromkeys(get_args(Result), Fraction(0))
    for edge, chance in edge_chances(check.net).items():
        for face in range(1, 21):
            chances[check.result(face + check.bonus + edge)] += chance / 20
    return chances


def goal_chance(check: Check, push: bool = False) -> Fraction:
    """With `push`, the chance assumes that the player pushes a failed check."""
    failure = check_odds(check)["failure"]
    return 1 - (failure * check_odds(check.pushed())["failure"] if push else failure)
