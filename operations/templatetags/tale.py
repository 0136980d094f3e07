from django import template

from operations.features.story.tale.reading.parts import epitaph_of, own_parts
from operations.features.story.tale.reading.tales import tale_for_the_telling
from operations.features.story.tale.wording import Tale

register = template.Library()
register.simple_tag(tale_for_the_telling)
register.simple_tag(own_parts)
register.simple_tag(epitaph_of)
register.filter(Tale.of_order)
register.filter(Tale.of_watchers)
