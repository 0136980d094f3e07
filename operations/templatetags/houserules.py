from django import template

from ..houserules.selectors import Desk
from ..scene import Scene

register = template.Library()


@register.simple_tag
def rules_desk(scene: Scene) -> Desk | None:
    """For reminding the GM of a draft on pages of other subjects."""
    return Desk(scene) if scene.viewer.is_gm else None
