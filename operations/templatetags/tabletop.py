"""What other subjects' pages need to know of play at one table."""

from django import template

from operations.models import Phase
from operations.reading.throws import execution_throws
from operations.state.scene import Scene
from operations.web.tabletop.dice_views import awaits_faces

register = template.Library()


@register.simple_tag
def lock_state(scene: Scene) -> str:
    """ "locked", "shown" once the GM sees the Resistance's plan too, or blank."""
    if not (scene.planning_is_open and scene.is_locked):
        return ""
    return "shown" if scene.is_shown else "locked"


@register.simple_tag
def execution_dice_due(scene: Scene) -> int | None:
    """None unless the execution waits for typed faces."""
    asked = scene.campaign.phase_requests.filter(step=scene.campaign.step)
    if not awaits_faces(scene, Phase.EXECUTION) or asked.exists():
        return None
    return sum(throw.count for throw in execution_throws(scene)({}))
