from django import template

from operations.events.log import are_broken
from operations.state.scene import Scene
from tribes.models import Campaign, Seat
from tribes.viewers import Viewer

register = template.Library()


@register.filter
def on_autopilot(who: Seat | Viewer, campaign: Campaign) -> bool:
    return campaign.on_autopilot(who.role)


@register.filter
def has_broken_the_watchers(scene: Scene) -> bool:
    return are_broken(scene.events())
