"""What other subjects' pages need to know of play at one table."""

from django import template

from ..models import Phase
from ..planning.sheets import is_open
from ..scene import Scene
from ..tabletop.dice_views import awaits_faces
from ..tabletop.lock import is_locked, is_shown
from ..tabletop.throws import execution_throws

register = template.Library()


@register.simple_tag
def lock_state(scene: Scene) -> str:
    """ "locked", "shown" once the GM sees the Resistance's plan too, or blank."""
    if not (is_open(scene) and is_locked(scene)):
        return ""
    return "shown" if is_shown(scene) else "locked"


@register.simple_tag
def execution_dice_due(scene: Scene) -> int | None:
    """None unless the execution waits for typed faces."""
    asked = scene.campaign.phase_requests.filter(step=scene.campaign.step)
    if not awaits_faces(scene, Phase.EXECUTION) or asked.exists():
        return None
    return sum(throw.count for throw in execution_throws(scene)({}))
