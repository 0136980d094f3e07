"""Where the lock on the Watchers' plan stands, for services and pages alike."""

from django.utils.translation import gettext as _

from tribes.errors import Refused

from ..game import Game
from ..scene import Scene
from .happenings import PlanShown, WatchersLocked


def is_locked(at: Game | Scene) -> bool:
    return at.this_round(WatchersLocked) is not None


def is_shown(at: Game | Scene) -> bool:
    """Whether the Resistance's open plan is the GM's to see. It never is without the lock."""
    return at.this_round(PlanShown) is not None


def locked_habitats(at: Game | Scene) -> frozenset[str]:
    """Where the Watchers' orders keep their squads, so that no correction to Capacity can drop one."""
    return frozenset(at.rules.valley if is_locked(at) else ())


def require_unlocked(at: Game | Scene) -> None:
    if is_locked(at):
        raise Refused(_("The Watchers' plan is locked. Only a logged undo unlocks it."))
