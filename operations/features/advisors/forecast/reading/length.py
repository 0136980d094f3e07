"""What the GM is told of a running campaign's length. None of it is an event, so the players cannot tell."""

from dataclasses import dataclass

import msgspec
from django.utils.translation import gettext as _

from insurgency.rules import Finish, Ruleset
from insurgency.strategy.length import NearEnd, near_end
from insurgency.strategy.past import limit_of
from insurgency.strategy.simulation import Start
from operations.events.endings import on_offer
from operations.features.advisors.forecast.jobs import present_start
from operations.features.setting_up.houserules.reading.rulesets import adopted_ruleset
from operations.play.campaigns import fitted_capacity
from operations.state import policy
from operations.state.reusing import cached
from operations.state.scene import Scene
from tribes.endings import title_of
from tribes.errors import Refused


@dataclass(frozen=True)
class EndInSight:
    """Of the trial `games`, `ended` were over by `by_round`, most of them by this `finish`."""

    finish: Finish
    title: str
    by_round: int
    ended: int
    games: int


def end_in_sight(scene: Scene) -> EndInSight | None:
    """Warn the GM alone of a near ending. One that is reached already has its own notice."""
    if not (policy.READ_GM_SECRETS(scene.viewer) and scene.is_running and scene.watcher_side.capacity):
        return None
    start, ruleset = present_start(scene), adopted_ruleset(scene.campaign)
    if start.passed and on_offer(scene.events(), start.ruleset.endings):
        return None
    if (near := _near_end(scene.public, msgspec.json.encode((start, ruleset)).decode())) is None:
        return None
    endings = (*ruleset.endings, *start.ruleset.endings)
    title = title_of(next((ending for ending in endings if ending.key == near.finish), None))
    return EndInSight(near.finish, title, near.round, near.ended, near.games)


@cached
def _near_end(_public: Scene, question: str) -> NearEnd | None:
    """`question` holds all inputs. The public scene keeps the result cached while the GM edits orders."""
    return near_end(*msgspec.json.decode(question, type=tuple[Start, Ruleset]))


def can_be_refitted(scene: Scene) -> bool:
    """Capacity can be refitted only before the first die, and only if the rules set no final round."""
    side = scene.watcher_side
    has_a_length = limit_of((*scene.rules.endings, *side.rules.endings), "time")
    return not has_a_length and side.capacity == side.rules.full_capacity and scene.is_unplayed


def refitted_capacity(scene: Scene, ruleset: Ruleset, rounds: int) -> int:
    """Fit a private full Capacity to these rules, and to the position as the GM has corrected it."""
    if not can_be_refitted(scene):
        words = _("Capacity can be fitted only in an open-ended campaign, before the first die is rolled.")
        raise Refused("not-to-be-fitted", words)
    return fitted_capacity(present_start(scene), ruleset, rounds)
