"""Judges a solo game's plans, and finds their worst decisions, by what the player knew at the time."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from insurgency.rules import Position
from insurgency.strategy.advisor import Advisor, Decision
from insurgency.strategy.aims import Aim
from insurgency.strategy.comparing import costliest
from insurgency.strategy.measure import Merit
from insurgency.strategy.past import NO_PAST, Past
from operations.events.log import every
from operations.events.phases import PlansSealed
from operations.features.advisors.warroom.reasons import why_costly
from operations.features.story.history.chapters import Chapter
from operations.features.story.history.timeline import timeline
from operations.state.reusing import cached
from operations.state.scene import Scene

# The player may have gone for either ending, or for whichever came nearer.
AIMS: tuple[Aim, ...] = ("balanced", "hurt", "stir")
MOST_MISTAKES = 3


@dataclass(frozen=True)
class Choice:
    """A choice is what some cells do alike. Its operation and habitat are blank if they lie low."""

    cells: tuple[str, ...]
    operation: str = ""
    habitat: str = ""
    # The chances are those of one order, and are None where the orders differ in them.
    success: float | None = None
    risk: float | None = None


@dataclass(frozen=True)
class Mistake:
    round: int
    position: Position
    played: list[Choice]
    better: list[Choice]
    why: str
    cost: float


def planned_rounds(scene: Scene) -> Iterator[tuple[Chapter, PlansSealed, Past]]:
    """Yield each closed round with its sealed plan, and what both sides remembered when they planned it."""
    past, chapters = NO_PAST, (chapter for chapter in timeline(scene).rounds if chapter.closed)
    for chapter, sealed in zip(chapters, every(scene.events(), PlansSealed), strict=False):
        yield chapter, sealed, past
        past = past.after(sealed.orders, chapter.position)


def _share(decisions: list[Decision], plans: list[PlansSealed]) -> float:
    """Compare the plans' points with par, which in each round is the better of the plan and the advisor's."""
    own = par = 0.0
    for decision, sealed in zip(decisions, plans, strict=True):
        own += (points := decision.points(sealed.orders))
        par += max(points, decision.points(decision.quick_plan()))
    return own / par if par > 0 else float(own >= 0)


def _choices(cells: tuple[str, ...], merits: list[Merit]) -> list[Choice]:
    alike: dict[tuple[str, str], list[Merit]] = defaultdict(list)
    for merit in merits:
        alike[merit.order.type, merit.order.habitat].append(merit)
    choices = []
    for task, group in alike.items():
        crew = tuple(cell for merit in group for cell in merit.order.cells)
        chances = {(merit.chance, merit.cells_lost) for merit in group}
        are_alike = len(chances) == 1 and len(crew) == len(group)
        choices.append(Choice(crew, *task, *(chances.pop() if are_alike else (None, None))))
    idle = tuple(cell for cell in cells if not any(cell in choice.cells for choice in choices))
    return [*choices, Choice(idle)] if idle else choices


@cached
def judge(scene: Scene) -> tuple[int, list[Mistake]]:
    """Return the player's skill and worst mistakes, at most one a round, by the aim that was served best.

    Skill is the plans' worth before any die, as a percentage of the advisor's in the same positions.
    """
    rounds = list(planned_rounds(scene))
    plans = [sealed for _chapter, sealed, _past in rounds]
    advisors = {aim: Advisor(scene.rules, aim) for aim in AIMS}
    decisions = {
        aim: [advisor.facing(sealed.position, past) for _chapter, sealed, past in rounds]
        for aim, advisor in advisors.items()
    }
    shares = {aim: _share(decisions[aim], plans) for aim in AIMS}
    served = max(AIMS, key=shares.__getitem__)
    found = []
    for place, (chapter, sealed, _past) in enumerate(rounds):
        decision, others = decisions[served][place], [decisions[aim][place] for aim in AIMS if aim != served]
        if worst := costliest(decision, sealed.orders, others):
            played, better = (_choices(worst.cells, merits) for merits in (worst.worse, worst.better))
            why = why_costly(worst, decision)
            found.append(Mistake(chapter.round, sealed.position, played, better, why, worst.lead))
    found.sort(key=lambda mistake: -mistake.cost)
    return max(0, round(100 * shares[served])), found[:MOST_MISTAKES]
