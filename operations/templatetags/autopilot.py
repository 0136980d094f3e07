from django import template

from tribes.models import Campaign, Seat
from tribes.viewers import Viewer

from ..mending.happenings import WatchersMended
from ..phases.happenings import WatchersBroken
from ..scene import Scene

register = template.Library()


@register.filter
def on_autopilot(who: Seat | Viewer, campaign: Campaign) -> bool:
    return campaign.on_autopilot(who.role)


@register.filter
def has_broken_the_watchers(scene: Scene) -> bool:
    news = scene.events().filter(kind__in=(WatchersBroken.kind, WatchersMended.kind), undone=False)
    return news.values_list("kind", flat=True).last() == WatchersBroken.kind
