from django import template
from django.utils.safestring import SafeString

from operations.features.story.chronicle.reading.lines import effect_words
from operations.features.story.chronicle.reading.moments import mission_moments
from operations.features.story.chronicle.reading.stories import Story
from operations.features.story.chronicle.search import Search

register = template.Library()
register.filter(effect_words)
register.filter(mission_moments)
register.filter(Story.editable_by)
register.filter(Story.withdrawable_by)


@register.filter
def marked(text: str, search: Search | None) -> SafeString:
    return (search or Search("")).marked(text)


@register.filter
def frame_of(audience: str, revealed: bool) -> str:
    """Return the CSS classes that show whom a line or a story is for."""
    return {"gm": "opened side-watchers" if revealed else "secret", "players": "players-only"}.get(
        audience, ""
    )
