"""Looking back on a solo game: its score, luck and skill, and what the Watchers had planned."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from insurgency.rules import Ruleset
from operations.events.log import every, latest
from operations.events.phases import CapacityRecorded, WatchersSealed
from operations.features.advisors.solo.happenings import AdvisorAsked, SoloScored
from operations.features.advisors.warroom.reasons import watcher_reasons
from operations.features.story.history.luck import Fortune
from operations.state.scene import Scene

from .judging import judge, planned_rounds

# Plans count as sound if they are worth this percentage of the advisor's.
SOUND = 80
# Luck between these percentiles counts as ordinary.
UNLUCKY, LUCKY = 30, 70


@dataclass(frozen=True)
class Deployment:
    name: str
    habitat: str
    # The Watchers met the Resistance if it worked in that habitat in that round.
    met: bool
    reason: str


def verdict(won: bool, skill: int, luck: int) -> str:
    if won and luck > LUCKY:
        return _("Sound plans, and the dice helped.") if skill >= SOUND else _("More luck than skill.")
    if won and luck < UNLUCKY:
        return _("All skill: you won against the dice.")
    if won:
        return _("More skill than luck: the dice were even.")
    if luck < UNLUCKY:
        return (
            _("Sound plans, undone by the dice.")
            if skill >= SOUND
            else _("Poor dice, and the plans could be better.")
        )
    if skill >= SOUND:
        return _("Sound plans and fair dice, but the Watchers held.")
    return _("The dice are not to blame: better plans would have done more.")


class Review:
    """A review reads the Watchers' secrets, so it is made only once the game is decided and revealed."""

    def __init__(self, scene: Scene, won: bool) -> None:
        self._scene, self._won, self._rounds = scene, won, list(planned_rounds(scene))
        self._chapters = [chapter for chapter, _sealed, _past in self._rounds]
        self.scored = latest(scene.events(), SoloScored)
        self.skill, self.mistakes = judge(scene)
        self.fortune = Fortune()
        for chapter in self._chapters:
            self.fortune.chapter(chapter)

    @property
    def score_lines(self) -> list[tuple[str, int]]:
        if not self.scored:
            return []
        deeds, points = self.scored.deeds, self.scored.points
        spare = ngettext("%(count)s round to spare", "%(count)s rounds to spare", deeds.rounds_to_spare)
        risen = ngettext("%(count)s tribe in revolt", "%(count)s tribes in revolt", deeds.tribes_in_revolt)
        cells = ngettext("%(count)s cell besides your own", "%(count)s cells besides your own", deeds.cells)
        lines = [
            (_("Victory"), points.victory),
            (spare % {"count": deeds.rounds_to_spare}, points.rounds_to_spare),
            (
                _("%(count)s%% of their Capacity taken") % {"count": deeds.capacity_taken},
                points.capacity_taken,
            ),
            (risen % {"count": deeds.tribes_in_revolt}, points.tribes_in_revolt),
            (cells % {"count": deeds.cells}, points.cells),
        ]
        return [line for line in lines if line[1]]

    @property
    def rolled(self) -> bool:
        """Say whether any operation came to a roll. A raid on an idle cell is the Watchers' roll."""
        reports = (report for chapter in self._chapters for report in chapter.operations)
        return any(report.faces or any(roll.faces for roll in report.dangers) for report in reports)

    @property
    def luck(self) -> int:
        """Return the percentage of games that, given the same rolls to make, would roll worse."""
        successes, losses = self.fortune.successes, self.fortune.losses
        counted = max(1, bool(successes.variance) + bool(losses.variance))
        chance = NormalDist().cdf((successes.surprise - losses.surprise) / sqrt(counted))
        return min(99, max(1, round(100 * chance)))

    @property
    def verdict(self) -> str:
        asked, rounds = len(every(self._scene.events(), AdvisorAsked)), len(self._chapters)
        if 2 * asked > rounds:
            words = _("This was the advisor's game too: you asked it in %(asked)s of %(rounds)s rounds.")
            return words % {"asked": asked, "rounds": rounds}
        if not self.rolled:
            return _("None of your operations came to a roll, so there is no luck to judge.")
        return verdict(self._won, self.skill, self.luck)

    @property
    def plans(self) -> list[tuple[int, list[Deployment]]]:
        scene, plans = self._scene, []
        ruleset = Ruleset(scene.rules, scene.watchers.rules) if scene.watchers else None
        secrets = every(scene.events(), WatchersSealed), every(scene.events(), CapacityRecorded)
        for (chapter, sealed, past), theirs, capacity in zip(self._rounds, *secrets, strict=False):
            reasons = watcher_reasons(ruleset, sealed.position, capacity.before, past) if ruleset else {}
            worked = {order.habitat for order in sealed.orders}
            deployed = [
                Deployment(theirs.titles[o.habitat], o.habitat, o.habitat in worked, reasons.get(o, ""))
                for o in theirs.orders
            ]
            plans.append((chapter.round, deployed))
        return plans

    @property
    def awaited(self) -> str:
        met = [
            any(deployed.habitat == report.order.habitat for deployed in chapter.deployed)
            for chapter in self._chapters
            for report in chapter.operations
        ]
        words = _("The Watchers were on the spot for %(met)s of your %(all)s operations.")
        return words % {"met": sum(met), "all": len(met)} if met else ""
