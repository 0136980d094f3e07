from collections.abc import Sequence

from django import template

from insurgency.rules import Order
from operations.features.warroom.outlook import OutlookSheet, outlook_sheet
from operations.state.scene import Scene

register = template.Library()


@register.simple_tag
def plan_outlook(scene: Scene, legal: Sequence[Order]) -> OutlookSheet:
    return outlook_sheet(scene.rules, scene.position, legal)
