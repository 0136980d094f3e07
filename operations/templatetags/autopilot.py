from django import template

from tribes.models import Campaign, Seat
from tribes.viewers import Viewer

register = template.Library()


@register.filter
def on_autopilot(who: Seat | Viewer, campaign: Campaign) -> bool:
    return campaign.on_autopilot(who.role)
