from django import template
from django.utils.safestring import SafeString

from tribes.models import Seat
from tribes.names import Names

from ..chronicle.lines import effect_words
from ..chronicle.search import Search
from ..chronicle.stories import Story

register = template.Library()
register.filter(effect_words)


@register.filter
def marked(text: str, search: Search | None) -> SafeString:
    return (search or Search("")).marked(text)


@register.filter
def editable_by(story: Story, seat: Seat | None) -> bool:
    return story.may_edit(seat)


@register.filter
def withdrawable_by(story: Story, seat: Seat | None) -> bool:
    return story.may_withdraw(seat)


@register.filter
def tribe_name(key: str, names: Names) -> str:
    return names.tribe(key)
