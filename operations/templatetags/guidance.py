import msgspec
from django import template

from operations.reading.coaching import advice_to_recruit, lost_last_round
from operations.reading.endings import public_gauges
from operations.reading.losses import why_lost
from operations.reading.scenery import heads_in_a_row
from tribes.describe import success_dice

register = template.Library()
register.filter(success_dice)
register.filter(why_lost)
register.simple_tag(advice_to_recruit)
register.simple_tag(heads_in_a_row)
register.simple_tag(lost_last_round)
register.simple_tag(public_gauges)


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
